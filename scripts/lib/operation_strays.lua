-- Whoever lives through a fall to where there is no way back would be left with an operation that cannot be won.

local points = game.require("points")
local strays = {}

local LOOK, GRACE = 2, 15 -- seconds between two looks, and to find a way back of his own
local FALL = 1.5 -- metres; a perch that he has jumped up to is his own affair
local PANEL = "stray"

local footholds = {} -- where each player last stood with a way back

local function keep_an_eye_on(name, home)
  local man = game.find(name)
  local floor = man.alive and game.floor(man.pos)
  local stands = floor and points.distance(floor, man.pos) < 1 -- of a swimmer, the navmesh can say nothing
  if not man.alive or stands and game.path(floor, home).found then
    footholds[name] = floor or nil
    if game.timer(PANEL, name) then game.hud(PANEL, nil, name) end
  elseif stands and man.pos[3] < (footholds[name] or home)[3] - FALL and not game.timer(PANEL, name) then
    game.hud(PANEL, { text = "operation.stray", timer = GRACE, icon = "warning", anchor = "above" }, name)
  end
end

-- `home` is on the ground.
function strays.watch(home)
  game.every(LOOK, function()
    for _, name in ipairs(game.players()) do keep_an_eye_on(name, home) end
  end)
  game.on("timeout", PANEL, function(event)
    game.hud(PANEL, nil, event.who)
    if game.find(event.who).alive then game.move(event.who, footholds[event.who] or home) end
  end)
end

return strays
