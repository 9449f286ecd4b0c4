-- A progress bar on standard error, which shows on a terminal only.
local WIDTH = 30

---@return { show: fun(done: integer, total: integer) } bar that is wiped when it is closed
return function()
  local on_terminal, shown = os.getenv "TERM" ~= "dumb" and os.execute "test -t 2", nil
  local function show(done, total)
    local percent, filled = done * 100 // total, done * WIDTH // total
    if on_terminal and percent ~= shown then
      local bar = ("#"):rep(filled) .. ("."):rep(WIDTH - filled)
      io.stderr:write(("\r[%s] %3d%%  %d of %d"):format(bar, percent, done, total))
      shown = percent
    end
  end
  local function wipe()
    io.stderr:write(shown and "\r\27[K" or "")
  end
  return setmetatable({ show = show }, { __close = wipe })
end
