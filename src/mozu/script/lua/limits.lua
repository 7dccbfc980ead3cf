-- What a script may spend. Work is counted in Lua instructions, so it runs out at the same point in
-- every run. Once a limit is breached, nothing that the script does can catch the error.

local MOST_WORK, WORK_PER_TICK, MOST_BYTES, clock = ...
clock = clock or os.clock
local STRIDE = 250 -- of the script's instructions between checks
local INFLATION = 4 -- the most instructions that one of the script's own is compiled to
-- One instruction can copy or compare a huge string. Only a script made of those meets this limit.
local MOST_SECONDS, SECONDS_PER_TICK = 2.0, 0.05

local limits = { MOST_BYTES = MOST_BYTES, breach = nil }
local work, seconds, deadline = MOST_WORK, MOST_SECONDS, 0

function limits.stop(breach)
  limits.breach = limits.breach or type(breach) == "string" and breach or "work"
  error(limits.breach, 0)
end

-- For the scheduler, which must not be interrupted.
function limits.spend(amount)
  work = work - amount
  if work < 0 then limits.breach = limits.breach or "work" end
end

function limits.charge(amount)
  limits.spend(amount)
  if limits.breach then limits.stop() end
end

function limits.is_full()
  if collectgarbage("count") * 1024 <= MOST_BYTES then return false end
  collectgarbage()
  return collectgarbage("count") * 1024 > MOST_BYTES
end

local function check()
  limits.spend(STRIDE)
  limits.breach = limits.breach or limits.is_full() and "memory" or clock() > deadline and "time" or nil
  if limits.breach then
    debug.sethook(check, "", 1) -- so that it fails again outside any pcall
    limits.stop()
  end
end

-- A hook belongs to one coroutine, so every one is made here.
function limits.thread(body)
  local thread = coroutine.create(body)
  debug.sethook(thread, check, "", STRIDE * INFLATION)
  limits.spend(STRIDE)
  return thread
end

-- The scheduler may have come out of a save, so even it is not trusted to end.
local function check_scheduler()
  if clock() > deadline + MOST_SECONDS then
    debug.sethook(check_scheduler, "", 1)
    limits.stop("time")
  end
end

-- Like pcall.
function limits.run_scheduler(scheduler, ...)
  local thread = coroutine.create(scheduler)
  debug.sethook(thread, check_scheduler, "", 10000)
  return coroutine.resume(thread, ...)
end

-- Calls the game, whose time is not the script's.
function limits.outside(call, ...)
  if limits.is_full() then limits.stop("memory") end
  local began = clock()
  local is_done, answer, made, warnings = call(...)
  deadline = deadline + clock() - began
  return is_done, answer, made, warnings
end

function limits.open(ticks_passed)
  work = math.min(math.max(work, 0) + ticks_passed * WORK_PER_TICK, MOST_WORK)
  deadline = clock() + math.min(seconds + ticks_passed * SECONDS_PER_TICK, MOST_SECONDS)
  limits.breach = nil
end

function limits.refill() work, seconds = MOST_WORK, MOST_SECONDS end

function limits.close()
  seconds = math.max(deadline - clock(), 0)
end

return limits
