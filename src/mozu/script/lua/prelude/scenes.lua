-- The functions of `game` that wait while somebody speaks: scenes, choices and the radio.

local tasks, game, private, expect = ...

-- Scenes

function tasks.when_ended(task)
  if task == tasks.director then
    tasks.director = nil
    tasks.call("curtain", {}, private.end_scene)
  end
end

local function finish_scene()
  tasks.director = nil
  private.end_scene()
end

function game.cutscene(body)
  expect(body, "function", "game.cutscene(function)")
  if tasks.director == tasks.current then return body() end
  if tasks.current.is_instant then tasks.wait(0) end
  while tasks.director or private.begin_scene() do tasks.wait(0.1) end
  tasks.director = tasks.current
  local _ <close> = setmetatable({}, { __close = finish_scene })
  body()
end

function game.say(who, text, manner)
  game.cutscene(function() tasks.wait(private.begin_line(who, text, manner)) end)
end

function game.dialogue(lines)
  local usage = "game.dialogue{ { who, text }, ... }"
  expect(lines, "table", usage)
  game.cutscene(function()
    for _, line in ipairs(lines) do
      expect(line, "table", usage)
      game.say(line[1], line[2], {
        gesture = line.gesture, expression = line.expression, seconds = line.seconds, name = line.name,
        values = line.values,
      })
    end
  end)
end

function game.choose(options, how)
  expect(options, "table", "game.choose({ text, ... }, [how])")
  local answer
  game.cutscene(function()
    private.begin_choice(options, how)
    repeat
      tasks.wait(0)
      answer = private.take_answer()
    until answer
  end)
  return answer[1], answer[2]
end

-- The radio

local PATIENCE = 10 -- seconds for which a line waits for a lull
local GLANCE = 6 -- ticks between two readings of `unless`
local caller, free_at = nil, -1 -- who spoke last, and the tick on which his line ends

-- The last caller keeps the channel for that tick, so that nobody cuts in between his lines.
local function is_channel_busy()
  local me = tasks.current
  return tasks.director ~= me and (tasks.director or caller ~= me and tasks.now <= free_at)
end

local function read_manner(manner)
  local usage = "game.radio(name, text, { patience = seconds, unless = function })"
  expect(manner, "table", usage)
  local patience, unless = manner.patience or PATIENCE, manner.unless
  expect(patience, "number", usage)
  if unless ~= nil then expect(unless, "function", usage) end
  return patience > 0 and tasks.ticks(patience) or 0, unless
end

-- Gives the seconds that the line takes, or nothing if it became false while it waited.
local function transmit(name, text, values, patience, unless)
  local latest = tasks.now + patience
  while not (unless and unless()) do
    if not is_channel_busy() then
      local seconds = private.begin_transmission(name, text, not tasks.director and tasks.now < latest, values)
      if seconds then return seconds end
    end
    tasks.wait(0.1)
  end
end

function game.radio(name, text, manner)
  if name == nil or text == nil then error("write it as game.radio(name, text)", 0) end
  local patience, unless = read_manner(manner or {})
  if tasks.current.is_instant then tasks.wait(0) end
  local seconds = transmit(name, text, manner and manner.values, patience, unless)
  if not seconds then return false end
  local me, ends_at = tasks.current, tasks.now + tasks.ticks(seconds)
  caller, free_at = me, ends_at
  if not unless then tasks.wait(seconds) end
  while unless and tasks.now < ends_at do
    tasks.wait(ends_at - tasks.now > GLANCE and 0.1 or 0)
    if tasks.now < ends_at and unless() then
      if caller == me then
        free_at = tasks.now
        private.end_transmission()
      end
      return false
    end
  end
  return true
end
