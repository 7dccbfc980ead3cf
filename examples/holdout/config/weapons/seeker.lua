-- The seeker's missile picks the foe nearest to its line of flight, and climbs over whatever hides him.

local SPEED, AGILITY = 16, 0.12 -- metres a second; the share of its course that it can mend in a tick

local function unit(x, y, z)
  local length = math.max(math.sqrt(x * x + y * y + z * z), 0.001)
  return x / length, y / length, z / length
end

local function lock_on(shot)
  local team, fx, fy, fz = game.find(shot.by).team, unit(table.unpack(game.steer(shot.projectile)))
  local target, best = nil, math.cos(math.rad(25))
  for _, name in ipairs(game.entities { near = shot.pos, within = 60 }) do
    local it = game.find(name)
    if it.alive and it.team ~= team and it.team ~= "neutral" then
      local x, y, z = unit(it.pos[1] - shot.pos[1], it.pos[2] - shot.pos[2], it.pos[3] + 1 - shot.pos[3])
      local ahead = x * fx + y * fy + z * fz
      if ahead > best then target, best = name, ahead end
    end
  end
  return target
end

-- Each missile has a handler of its own, which flies it until one of the two is gone.
game.on("projectile", game.own(), function(shot)
  local missile, target = shot.projectile, shot.by and game.steer(shot.projectile) and lock_on(shot)
  if target then game.sound("marked", shot.pos) end
  while target and game.find(target) and game.steer(missile) do
    local here, there, now = game.find(missile).pos, game.find(target).pos, game.steer(missile)
    local loft = game.sees(missile, target) and 0 or math.min(game.distance(missile, target) * 0.6, 9)
    local x, y, z = unit(there[1] - here[1], there[2] - here[2], there[3] + 1.1 + loft - here[3])
    local pull = SPEED * AGILITY
    x, y, z = unit(now[1] + x * pull, now[2] + y * pull, now[3] + z * pull)
    game.steer(missile, { x * SPEED, y * SPEED, z * SPEED })
    game.wait(0)
  end
end)
