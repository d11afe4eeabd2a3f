// What TypeScript's own description of browsers lacks.

interface Window {
  trustedTypes?: {
    createPolicy<Rules>(name: string, rules: Rules): { createScriptURL(url: string): string };
  };
}

interface PasskeySignals {
  signalCurrentUserDetails(details: object): Promise<void>;
  signalAllAcceptedCredentials(accepted: object): Promise<void>;
}
