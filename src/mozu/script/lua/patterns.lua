-- Lua's string patterns, written in Lua. The C matcher can backtrack for years where no hook sees it.

local limits = ...
local byte, char, sub, gsub, c_find, concat, unpack =
  string.byte, string.char, string.sub, string.gsub, string.find, table.concat, table.unpack

local function malformed(why) error("malformed pattern (" .. why .. ")", 0) end

-- Where the single-character class that begins at `at` ends.
local function class_end(pattern, at)
  local first = sub(pattern, at, at)
  if first == "%" then return at < #pattern and at + 1 or malformed("ends with '%'") end
  if first ~= "[" then return at end
  at = at + (sub(pattern, at + 1, at + 1) == "^" and 2 or 1)
  repeat
    if at > #pattern then malformed("missing ']'") end
    at = at + (sub(pattern, at, at) == "%" and 2 or 1)
  until sub(pattern, at, at) == "]"
  return at
end

-- On Windows and macOS the C library takes some bytes of UTF-8 for letters or spaces. So for a byte
-- beyond ASCII, %a and its like are replaced by what it cannot be, and %A by all that it can.
local BEYOND_ASCII = {}
for name in string.gmatch("acdglpsuwx", ".") do
  BEYOND_ASCII[name], BEYOND_ASCII[char(byte(name) - 32)] = "%0", "%0\128-\255"
end

local function beyond_ascii(class)
  return (gsub(sub(class, 1, 1) == "%" and "[" .. class .. "]" or class, "%%(.)", BEYOND_ASCII))
end

-- One character against one class cannot backtrack, so the C matcher is asked.
local function fits(code, class)
  if not code then return false end
  if #class == 1 then return class == "." or code == byte(class) end
  limits.charge(#class)
  return c_find(char(code), code < 128 and class or beyond_ascii(class)) ~= nil
end

local function capture(m, index)
  local first, after = m.starts[index], m.ends[index]
  if not first or not after then error("invalid or unfinished capture %" .. index, 0) end
  return after == "position" and first or sub(m.text, first, after - 1)
end

local function after_balanced(text, at, open, close)
  if not close then malformed("missing arguments to '%b'") end
  if byte(text, at) ~= open then return nil end
  local depth = 1
  for place = at + 1, #text do
    local code = byte(text, place)
    depth = depth + (code == close and -1 or code == open and 1 or 0)
    if depth == 0 then return place + 1 end
  end
end

local step -- step(m, at, p): where the text ends that matches from `at` the pattern from `p`, if any

local function open_capture(m, at, p)
  local index, is_position = #m.starts + 1, sub(m.pattern, p + 1, p + 1) == ")"
  m.starts[index], m.ends[index] = at, is_position and "position"
  local after = step(m, at, p + (is_position and 2 or 1))
  if not after then m.starts[index], m.ends[index] = nil, nil end
  return after
end

local function close_capture(m, at, p)
  local index = #m.starts
  while m.ends[index] do index = index - 1 end
  if index == 0 then malformed("')' closes nothing") end
  m.ends[index] = at
  local after = step(m, at, p + 1)
  if not after then m.ends[index] = false end
  return after
end

local function repeated(m, at, p)
  local last = class_end(m.pattern, p)
  local class, count = sub(m.pattern, p, last), sub(m.pattern, last + 1, last + 1)
  if count == "-" then
    for place = at, #m.text + 1 do
      local after = step(m, place, last + 2)
      if after or not fits(byte(m.text, place), class) then return after end
    end
  elseif count == "*" or count == "+" or count == "?" then
    local most = at
    while (count ~= "?" or most == at) and fits(byte(m.text, most), class) do most = most + 1 end
    for place = most, count == "+" and at + 1 or at, -1 do
      local after = step(m, place, last + 2)
      if after then return after end
    end
  elseif fits(byte(m.text, at), class) then
    return step(m, at + 1, last + 1)
  end
end

function step(m, at, p)
  local text, pattern = m.text, m.pattern
  local first, escaped = sub(pattern, p, p), sub(pattern, p + 1, p + 1)
  if first == "" then return at end
  if first == "(" then return open_capture(m, at, p) end
  if first == ")" then return close_capture(m, at, p) end
  if first == "$" and p == #pattern then return at > #text and at or nil end
  if first == "%" and escaped == "b" then
    local after = after_balanced(text, at, byte(pattern, p + 2, p + 3))
    return after and step(m, after, p + 4)
  elseif first == "%" and escaped == "f" then
    if sub(pattern, p + 2, p + 2) ~= "[" then malformed("missing '[' after '%f'") end
    local last = class_end(pattern, p + 2)
    local class, before = sub(pattern, p + 2, last), at > 1 and byte(text, at - 1) or 0
    if fits(before, class) or not fits(byte(text, at) or 0, class) then return nil end
    return step(m, at, last + 1)
  elseif first == "%" and c_find(escaped, "%d") then
    local again = tostring(capture(m, tonumber(escaped)))
    return sub(text, at, at + #again - 1) == again and step(m, at + #again, p + 2) or nil
  end
  return repeated(m, at, p)
end

-- The first match from `from` on that does not end at `not_at`, where the one before it ended.
local function search(text, pattern, from, not_at, may_anchor)
  local is_anchored = may_anchor and sub(pattern, 1, 1) == "^"
  local m = { text = text, pattern = pattern, starts = {}, ends = {} }
  for at = from, is_anchored and math.min(from, #text + 1) or #text + 1 do
    m.first, m.after = at, step(m, at, is_anchored and 2 or 1)
    if m.after and m.after ~= not_at then return m end
    if m.after then m.starts, m.ends = {}, {} end
  end
end

local function captures(m, or_whole)
  local found = {}
  for index = 1, #m.starts do found[index] = capture(m, index) end
  if or_whole and #found == 0 then return sub(m.text, m.first, m.after - 1) end
  return unpack(found)
end

local function arguments(text, pattern, from)
  text, pattern, from = sub(text, 1), sub(pattern, 1), from or 1
  return text, pattern, math.max(from < 0 and #text + from + 1 or from, 1)
end

local function filled(template, m)
  local pieces, at = {}, 1
  for mark in function() return c_find(template, "%", at, true) end do
    local code = sub(template, mark + 1, mark + 1)
    local index = tonumber(code)
    if code ~= "%" and not index then error("invalid use of '%' in replacement string", 0) end
    local is_whole = index == 0 or (index == 1 and #m.starts == 0)
    local value = is_whole and sub(m.text, m.first, m.after - 1) or index and capture(m, index) or "%"
    pieces[#pieces + 1], at = sub(template, at, mark - 1) .. value, mark + 2
  end
  return concat(pieces) .. sub(template, at)
end

-- The prelude makes gmatch and gsub of these, since a script may wait in the middle of either.
local patterns = { search = search, captures = captures, arguments = arguments, filled = filled }

function patterns.find(text, pattern, from, is_plain)
  text, pattern, from = arguments(text, pattern, from)
  if is_plain then
    limits.charge(#text * #pattern // 256)
    return c_find(text, pattern, from, true)
  end
  local m = search(text, pattern, from, nil, true)
  if not m then return nil end
  return m.first, m.after - 1, captures(m)
end

function patterns.match(text, pattern, from)
  text, pattern, from = arguments(text, pattern, from)
  local m = search(text, pattern, from, nil, true)
  if not m then return nil end
  return captures(m, true)
end

return patterns
