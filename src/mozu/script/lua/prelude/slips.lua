-- Tells of what the functions that are written in Lua would pass over without a word, and goes on.
-- Each of `declared` has a function's `name`, its `most` arguments, and the `tables` among them.

local tasks, game, declared = ...

local function check_keys(name, wanted, given)
  if type(given) ~= "table" then return end
  for key in next, given do
    local word = (type(key) == "string" or math.type(key) == "integer") and tostring(key)
    if word and not wanted.keys[word] then host("unknown_key", name, wanted.place, string.sub(word, 1, 200)) end
  end
end

local function check(each, ...)
  for place = each.most + 1, select("#", ...) do
    if select(place, ...) ~= nil then return host("surplus_argument", each.name) end
  end
  for _, wanted in ipairs(each.tables) do
    local given = select(wanted.place, ...)
    if not wanted.is_list then
      check_keys(each.name, wanted, given)
    elseif type(given) == "table" then
      for key, item in next, given do
        if type(key) == "string" then host("unknown_key", each.name, wanted.place, string.sub(key, 1, 200), true) end
        if type(key) ~= "string" then check_keys(each.name, wanted, item) end
      end
    end
  end
end

for _, each in ipairs(declared) do
  local body, most, has_tables = game[each.name], each.most, each.tables[1] ~= nil
  game[each.name] = function(...)
    if has_tables or select("#", ...) > most then check(each, ...) end
    return body(...)
  end
end

-- What `game` lacks is nil, so that a script can ask. If it is then called, the fault says what it was.
setmetatable(game, {
  __index = function(_, key)
    local task = tasks.current
    if type(key) ~= "string" then return nil end
    task.missed = string.sub(key, 1, 200)
    if code.whereabouts(task.thread, task.body) == "console" then host("unknown_function", task.missed) end
  end,
})
