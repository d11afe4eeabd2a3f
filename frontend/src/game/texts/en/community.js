// The texts of the boards, the calendar, friends and the account.

export const community = {
  // Leaderboards and the calendar
  span: "Period",
  "span.day": "Day",
  "span.week": "Week",
  "span.month": "Month",
  "span.all": "All time",
  "span.all.caption": "Every day so far",
  "board.player": "Player",
  "board.games": "Games",
  "board.players": { one: "1 player", other: "{count} players" },
  "board.live": "Live",
  "board.final": "Final",
  "board.me": "Find me",
  "board.watch": "Watch the game of {name}",
  "board.empty": "The basket is empty: no results here.",
  "board.whole": "The whole leaderboard",
  "board.news": "Show new results",
  "outcome.none": "Not played",
  "outcome.unfinished": "Unfinished",
  "outcome.unfinished.text": "Your game is unfinished. It counts if you finish it by {time}.",
  "outcome.late": "Not counted",
  "outcome.late.text": "Your game was not finished by the deadline, so it does not count.",
  "outcome.voided": "Voided",
  "outcome.voided.text":
    "A moderator has voided your result. It is on no leaderboard, and this deal cannot be played for a rank again.",
  "calendar.secret": "Practice and the par line open on {time}.",
  stats: "Your record",
  "stats.streak": "Streak",
  "stats.longest": "Longest",
  "stats.played": "Played",
  "stats.best": "Best",
  "stats.average": "Average",

  // Friends
  leagues: "Leagues",
  "leagues.text":
    "A league is a private leaderboard of the daily deal, for your family, office or club.",
  league: "League",
  "league.new": "Name of a new league",
  "league.name": "Name",
  "league.create": "Create",
  "league.code": "Invite code",
  "league.join": "Join",
  "league.invite": "Invite",
  "league.invited": "You are invited to a league",
  "league.invitation": "Join {name}, our league in {site}:",
  "league.replace": "The old code and its links will stop working. Members stay.",
  "league.members": { one: "1 member", other: "{count} members" },
  "league.owner": "Owner",
  "league.leave": "Leave the league",
  "league.remove": "Remove {name}",
  "league.rejoin": "No scores are lost, and the invite code is the way back in.",
  "league.leave.owner": "You own this league. When you leave, {name} becomes its owner.",
  "league.leave.last":
    "You are the last member, so the league ends when you leave. Your scores stay.",
  "league.remove.text": "Their scores stay, and they can rejoin with the invite code.",
  "league.remove.block": "Block them too, so that they cannot rejoin",
  "league.remove.blocked": "Their scores stay. You have blocked them, so they cannot rejoin.",
  "league.report": "Report the league",
  "league.outside": "You are not in this league",
  "league.outside.text":
    "It may have ended, or you may have been removed. Only its members can see a league.",
  "league.all": "Your leagues",
  "join.as": "Its members will see you as {name}.",
  "join.name":
    "Pick a name that your friends will know. It is also shown on the public leaderboards.",
  "join.member": "You are already in this league.",
  "join.open": "Open the league",
  "join.dead": "This invitation does not work",
  "join.dead.text":
    "The league has a new invite code, or it has ended. Ask a member for a new link or code.",
  "join.wrong": "That code is not right, or the league has a new one.",
  "league.manage": "Manage",
  "league.delete": "Delete the league",
  "league.delete.text": "The league goes for all its members. Their scores stay.",
  challenges: "Challenges",
  "challenges.text":
    "A challenge is a fresh deal with a leaderboard of its own. Whoever has the link gets one go.",
  "challenge.create": "Make a challenge",
  "challenge.length": "Open for",
  "challenge.hour": "An hour",
  "challenge.day": "A day",
  "challenge.week": "A week",
  "challenge.open": "Open until {time}",
  "challenge.closed": "Closed on {time}",
  "challenge.mine": "Your challenge",
  "challenge.from": "{name} challenges you",
  "challenge.text": "The same nine cards for everyone, and one go each. Who grows the best grove?",
  "challenge.play": "Play the challenge",
  "challenge.link": "Send it to friends",
  "challenge.copy": "Copy the link",
  "challenge.invitation": "Can you beat me at {site}?",

  // Reporting and blocking
  "player.menu": "Report or block {name}",
  "player.hidden": "Blocked player",
  report: "Report",
  "report.title": "Report {name}",
  "report.why": "What is wrong?",
  "report.name": "An offensive or misleading name",
  "report.cheating": "Cheating",
  "report.other": "Something else",
  "report.text": "Only the moderators see who made a report.",
  "report.sent": "Thank you. Your report is with the moderators.",
  block: "Block",
  "block.text":
    "A report goes to the moderators. A block hides this name from you, and keeps the player from joining leagues that you own.",
  "block.done": "Blocked. You can undo this under Account.",
  blocked: "Blocked players",
  unblock: "Unblock",
  "unblock.named": "Unblock {name}",
  "unblock.done": "The player is unblocked.",

  // The account
  "account.hello": "Hello, {name}",
  "account.guest": "Pick a name",
  "account.name": "Your name",
  "account.name.text":
    "This is how you appear on the leaderboards. There is no password and no e-mail.",
  "account.renamed": "Your name is saved.",
  "name.invalid":
    "That name will not do. Use 2 to {most} characters, with no invisible ones or stray accents.",
  "account.closed": "Sign in to compete",
  "account.code": "Recovery code",
  "account.code.text":
    "Keep it safe and to yourself. It signs you in on another device, or here if this browser forgets you.",
  "account.code.none":
    "This browser does not have your current code. Find it on the device that made it, or make a new one.",
  "code.download": "Save as a file",
  "code.file":
    "This is your recovery code for {address}. To sign in, enter it under Account. Keep it to yourself.",
  "account.already": "I already play",
  "account.replace": "The old code will stop working.",
  "account.replace.others":
    "Also sign out my other devices, and remove my passkeys and linked sign-ins",
  "account.device": "Already playing elsewhere?",
  "account.device.text":
    "Bring your scores and streak here with the code from the Account page of your other device.",
  "account.enter": "Code from your other device",
  "account.signIn": "Sign in",
  "account.signedIn": "You are signed in as {name}.",
  "account.signOut": "Sign out",
  "account.leave":
    "This browser will forget your account. To come back, you need its recovery code or a passkey.",
  "account.leave.none":
    "This browser has no working recovery code for it. If you have none elsewhere, cancel and make a new one first.",
  "account.switch":
    "You will play as {name}. The results, streak and leagues of the account that you are using now stay behind, and are not merged. To return to it, you need its recovery code or a passkey.",
  "account.data": "Your data",
  "account.data.text": "Take a copy of all that is stored about you, or have it erased.",
  "account.export": "Download",
  "account.erase": "Erase my account",
  "account.erase.text":
    "Your name, games and scores will be erased for good. This cannot be undone.",
  "account.erased": "Your account has been erased.",
  banned: "This account is banned",
  "banned.text":
    "A moderator has banned it, so it cannot play and is on no leaderboard. You can still download or erase your data.",
  "former.gone": "Your earlier account is not on this server",
  "former.gone.text":
    "If you erased it, it is gone for good. If you did not, the server may be in trouble: this browser keeps the account, so that it can return.",
  "former.out": "{name} was signed out here",
  "former.out.text":
    "The account still exists. Sign in again with its current recovery code or a passkey.",
  "former.retry": "Try the code kept here",
  "former.replaced": "That code has been replaced. Use the new one from your other device.",
  "former.forget": "Forget this account",
  "former.forget.text": "This browser will delete its copy of the account’s recovery code.",

  // Keeping an account
  keep: "Keep your streak",
  "keep.passkey":
    "Only this browser knows you, and browsers forget. With a passkey, your name and streak are one tap away on any of your devices.",
  "keep.code":
    "Only this browser knows you, and browsers forget. Save your recovery code, and your name and streak are safe.",
  "keep.instead": "Use a recovery code",
  "keep.later": "Not now",
  "keep.done": "Your account is safe. On a new device, choose “I already play”.",
  identities: "Ways to sign in",
  "identity.external": "Linked account",
  "identity.added": "Added on {time}",
  "identity.used": "Last used on {time}",
  "identity.remove": "Remove: {name}",
  "identity.remove.yes": "Remove",
  "identity.remove.text":
    "It will no longer sign you in to this account. Devices that are signed in stay so.",
  passkey: "Passkey",
  "passkey.text":
    "A passkey signs you in with your fingerprint, face or screen lock. There is nothing to remember.",
  "passkey.add": "Add a passkey",
  "passkey.use": "Sign in with a passkey",
  "passkey.added": "Your passkey is saved.",
  "passkey.known": "This device already has a passkey for your account.",
  "passkey.declined": "No passkey was made.",
  "passkey.none": "No passkey was used.",

  // Refusals. After `error.` comes the API's code.
  "error.name": "That name will not do. Use 2 to 24 characters, or up to 40 for a league.",
  "error.banned": "This account is banned. You can still download or erase your data.",
  "error.blocked": "The owner of this league does not let you join it.",
  "error.name_locked": "A moderator has locked your name, so you cannot change it.",
  "error.name_not_allowed": "That name is not allowed here. Try another.",
  "error.sign_up_closed":
    "This site does not make guest accounts. Free games are open to all. For anything else, sign in under Account.",
  "error.already_played": "You have already had your go at this deal, under another account.",
  "error.invalid_identity":
    "That passkey was not accepted. It may have been removed from its account.",
  "error.identity_taken": "That passkey belongs to another account.",
};
