-- Sends the requests in a file: a line each, as method, path, token and body between tabs.
-- Moves are sent once only. Reads start over at the end of the file.

local requests, sent, once = {}, 0, false

function init(args)
  for line in io.lines(args[1]) do
    local method, path, token, body = line:match("([^\t]*)\t([^\t]*)\t([^\t]*)\t([^\t]*)")
    local headers = {}
    if token ~= "" then headers["Authorization"] = "Bearer " .. token end
    if args[2] == "browser" then
      headers["Accept-Encoding"] = "gzip"
      headers["Origin"] = "http://127.0.0.1"
    end
    if body ~= "" then headers["Content-Type"] = "application/json" end
    requests[#requests + 1] = wrk.format(method, path, headers, body ~= "" and body or nil)
    once = method == "POST"
  end
  -- wrk asks for one request to inspect, and never sends it.
  table.insert(requests, 1, requests[1])
end

function request()
  sent = sent + 1
  if sent > #requests then
    if once then
      io.stderr:write("This machine is faster than the plan of moves is long.\n")
      os.exit(1)
    end
    sent = 1
  end
  return requests[sent]
end

function done(summary, latency)
  local e = summary.errors
  local failed = e.connect + e.read + e.write + e.status + e.timeout
  print("result", summary.requests, summary.duration, latency:percentile(99), failed)
end
