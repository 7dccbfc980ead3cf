---@meta
-- Written by `mozu definitions`. The game never runs this file.

---What a script may ask of the game.
---@class mozu.game
game = {}

---The names of the living who are not players.
---@return string[]
function game.actors() end

---Adds a player whom the game plays, on the bench, with these weapons of the armoury; gives his name.
---@param name string
---@param team string
---@param weapons? mozu.WeaponName[]|nil
---@return string
function game.add_bot(name, team, weapons) end

---Has a creature look at something, reach for it, or turn or scale a bone, whatever clip it plays.
---@param name string
---@param kind "lean"|"aim"|"flinch"|"hands"|"feet"|"look_at"|"reach"|"turn_bone"|"scale_bone"|"hit_flash"
---@param keys? mozu.ManipulatorKeys|nil
function game.add_manipulator(name, kind, keys) end

---Runs the handler once, so much later. Gives a function that stops the timer.
---@param seconds number
---@param handler (fun())
---@return (fun())
function game.after(seconds, handler) end

---Raises the alarm, by default about where the player is.
---@param place? string|[number, number, number] By default "player".
function game.alarm(place) end

---Tells a soldier of a foe, by default where the player is.
---@param name string
---@param place? string|[number, number, number] By default "player".
function game.alert(name, place) end

---Plays one of a prop's own clips and gives its seconds. With no clip the prop stops where it is.
---@param name string
---@param clip? string
---@param how? mozu.Playing|nil
---@return number
function game.animate(name, clip, how) end

---Gives the different ways from the start to the goal, the shortest first, with their choke points.
---@param start string|[number, number, number]
---@param goal string|[number, number, number]
---@param most? integer By default 3.
---@return mozu.Approach[]
function game.approaches(start, goal, most) end

---Has a thing move with another, or with its bone; it stays where it is unless `offset` says where.
---@param child string
---@param parent string
---@param bone? string|mozu.Offset
---@param offset? mozu.Offset|nil
function game.attach(child, parent, bone, offset) end

---Gives points to one player, or to each.
---@param points integer
---@param player? string|nil
function game.award(points, player) end

---Gives a behaviour to a soldier, or to all of an `@CLASS`, or takes it off.
---@param name string
---@param behaviour? string|nil
function game.behave(name, behaviour) end

---Defines a behaviour: the body of its first true rule runs.
---@param name string
---@param rules mozu.Rule[]
function game.behaviour(name, rules) end

---Takes a player out of the world until he is respawned, with no death; and puts him on this team.
---@param player string
---@param team? string|nil
function game.bench(player, team) end

---Blinds a creature for so long, as a flashbang does.
---@param name string
---@param seconds number
---@param by? string|nil
function game.blind(name, seconds, by) end

---Gives where a bone of a creature or a prop now is.
---@param name string
---@param bone string
---@return mozu.BonePose
function game.bone(name, bone) end

---Sets what the briefing page shows: a title, paragraphs, facts, and marks and routes on the map.
---@param orders mozu.Orders
---@param routes? mozu.Arrow[]|nil
function game.briefing(orders, routes) end

---The reinforcements that are on their way do not come.
function game.call_off() end

---Inside a cutscene, cuts to a shot, or back to the player's eyes. It does not wait.
---@param shot? mozu.Framing|nil
function game.camera(shot) end

---Says whether a soldier at the start could walk to that creature, or to a brink that overlooks him.
---@param start string|[number, number, number]
---@param name string
---@return boolean
function game.can_reach(start, name) end

---Saves a checkpoint as soon as the player is not under fire. It does not wait.
function game.checkpoint() end

---Offers the players some texts, and waits. Gives the number of the one chosen, and who chose it.
---@param options string[]
---@param how? mozu.Asking|nil
---@return integer
function game.choose(options, how) end

---Closes a door or lowers a lift, locked or not.
---@param name string
function game.close(name) end

---Changes the rules among players: how many there may be, helping up, coming back and friendly fire.
---@param rules mozu.Company
function game.company(rules) end

---Gives the table in config/NAME.toml, with every mod's laid over it, as config/schemas/ describes it.
---@param name string
---@return table<string, any>
function game.config(name) end

---Makes the game one of teams, which no death ends. All players wait on the bench to be respawned.
---@param terms mozu.Terms
function game.contest(terms) end

---Gives a place near the start in which a crouching man is hidden from the threat, or nil.
---@param start string|[number, number, number]
---@param threat string|[number, number, number]
---@param within? number By default 12.0.
---@return [number, number, number]|nil
function game.cover(start, threat, within) end

---Runs a function as a scene, during which the player only watches.
---@param scene (fun())
function game.cutscene(scene) end

---Parts a thing from its parent. It stays where it is, or falls from there.
---@param child string
function game.detach(child) end

---Speaks several lines, and waits until they are over.
---@param lines mozu.Line[]
function game.dialogue(lines) end

---Stops a soldier's own thinking. He still obeys `order`.
---@param name string
---@param how? mozu.Direction|nil
function game.direct(name, how) end

---Takes one weapon from a creature, or all of them.
---@param name string
---@param weapon? mozu.WeaponName|nil
function game.disarm(name, weapon) end

---Takes everybody of that name but players out of the level, with no death and no body.
---@param name string
function game.dismiss(name) end

---How far apart two places are.
---@param place string|[number, number, number]
---@param other string|[number, number, number]
---@return number
function game.distance(place, other) end

---Shows a harmless effect.
---@param kind mozu.EffectName
---@param place string|[number, number, number]
function game.effect(kind, place) end

---Gives a name for each thing that fits, the oldest first, or the nearest to `near`.
---@param filter? mozu.Filter|nil
---@return string[]
function game.entities(filter) end

---Tells a bot in a contest where to go and what to do there, until he dies. With no table, he hunts.
---@param player string
---@param assignment? mozu.Assignment|nil
function game.errand(player, assignment) end

---Runs the handler again and again. Gives a function that stops the timer.
---@param seconds number
---@param handler (fun())
---@return (fun())
function game.every(seconds, handler) end

---Sets off a real blast.
---@param place string|[number, number, number]
---@param damage? number By default 200.0.
---@param radius? number By default 6.0.
---@param by? string|mozu.Blame|nil
function game.explode(place, damage, radius, by) end

---Fades the picture out, to 1, or back in, to 0, for all players or for one. It does not wait.
---@param opacity number
---@param how? mozu.Fading|nil
---@param player? string|nil
function game.fade(opacity, how, player) end

---Gives what is known of an entity or a creature, or nil.
---@param name string
---@return mozu.Found|nil
function game.find(name) end

---Declares a thing to find: a player finds it by using, taking or entering what has that name.
---@param name string
---@param text? string
function game.findable(name, text) end

---Ends a contest. The team with the highest score has won; if several have it, it is a draw.
---@param reason? string
---@param values? table<string, string|number|boolean>|nil
function game.finish(reason, values) end

---Fires a name, as a `target` does.
---@param name string
function game.fire(name) end

---Gives the nearest point on the navmesh, or nil if there is none.
---@param place string|[number, number, number]
---@return [number, number, number]|nil
function game.floor(place) end

---Has a creature follow a player or another creature, or with no leader stop.
---@param name string
---@param leader? string|nil
---@param distance? number By default 2.5.
function game.follow(name, leader, distance) end

---Counts a thing that `game.findable` has declared as found, and shows its text.
---@param name string
function game.found(name) end

---Holds a player where he is: he can look round, but not move or fight. With false, lets him go.
---@param player string
---@param is_frozen? boolean By default true.
function game.freeze(player, is_frozen) end

---Arms a creature.
---@param name string
---@param weapon mozu.WeaponName
function game.give(name, weapon) end

---Gives a creature a key item, which it drops if it dies.
---@param name string
---@param key string
---@param look? mozu.KeyLook|nil
function game.give_key(name, key, look) end

---Gives the `area` of the ground that can be crossed every way, and its `span`: the longest walk.
---@return mozu.Extent
function game.ground() end

---Has a soldier drop the walk that he is on, even one that he was ordered to.
---@param name string
function game.halt(name) end

---Whether a creature carries a key item.
---@param name string
---@param key string
---@return boolean
function game.has_key(name, key) end

---Gives a creature so much of its health back, or all of it.
---@param name string
---@param amount? number|nil
function game.heal(name, amount) end

---Puts one who is down back on his feet. Anybody else is left as he is.
---@param name string
function game.help_up(name) end

---Says whether no part of a man who stood there would show to any player.
---@param place string|[number, number, number]
---@return boolean
function game.hidden(place) end

---Searches all the floor within a walk of the start for places that `game.unseen` would pass.
---@param start string|[number, number, number]
---@param furthest number
---@param watchers (string|[number, number, number])[]
---@param most? integer By default 1.
---@return [number, number, number][]
function game.hideouts(start, furthest, watchers, most) end

---Gives the level's `info_hint`s, or those of one role.
---@param role? "insertion"|"objective"|"post"|"overlook"|"reinforcements"|"extraction"|"avoid"|nil
---@return mozu.FoundHint[]
function game.hints(role) end

---Shows or changes a panel or a marker, for all players or for one. With no table, takes it away.
---@param id string
---@param panel? mozu.Panel|nil
---@param player? string|nil
function game.hud(id, panel, player) end

---Hurts a creature.
---@param name string
---@param damage number
---@param by? string|mozu.Blame|nil
function game.hurt(name, damage, by) end

---Says whether there is a roof over it.
---@param place string|[number, number, number]
---@return boolean
function game.indoors(place) end

---The names of those whom a trigger feels in it now, be it a script's or the level's.
---@param name string
---@return string[]
function game.inside(name) end

---Sets the debrief's `par` time, whether `stealth` counts from now on, and the scores for `medals`.
---@param standards mozu.Standards
function game.judge(standards) end

---Puts a live grenade or missile into the air, at a velocity in m/s, and gives its name.
---@param weapon mozu.WeaponName
---@param start string|[number, number, number]
---@param velocity [number, number, number]
---@param by? string|nil
---@return string
function game.launch(weapon, start, velocity, by) end

---Gives a soldier's latest news of a foe: where, how long ago, and whether he sees him. Or nil.
---@param name string
---@return mozu.News|nil
function game.lead(name) end

---Locks a door or button. Whoever carries the key item, if one is named, can unlock it.
---@param name string
---@param key? string
function game.lock(name, key) end

---Loses the mission, and shows the reason if it is a text. It can itself be a handler.
---@param reason? any
---@param values? table<string, string|number|boolean>|nil
function game.lose(reason, values) end

---Gives a creature's manipulators in the order in which they act, each with its `kind` and its keys.
---@param name string
---@return table<string, any>[]
function game.manipulators(name) end

---A table of this script's own for one creature or thing, which lasts as long as it does.
---@param name string
---@return table<any, any>
function game.memory(name) end

---Shows a notice, with these values in its text's blanks, to all players or to one.
---@param text string
---@param values? table<string, string|number|boolean>|nil
---@param player? string|nil
function game.message(text, values, player) end

---Puts a creature on the floor there, or anything else just there.
---@param name string
---@param place string|[number, number, number]
---@param heading? number|nil
function game.move(name, place, heading) end

---Plays a piece from `sounds/` as music, or with no name stops it.
---@param name? mozu.SoundName
function game.music(name) end

---Sets the objective, or with no text clears it. It follows a creature that `place` names.
---@param text? string
---@param place? string|[number, number, number]|table<string, string|number|boolean>|nil
---@param values? table<string, string|number|boolean>|nil
function game.objective(text, place, values) end

---Listens for an event. Gives a function that stops the listening.
---@param event mozu.EventName
---@param name string|nil
---@param handler (fun(value: any))
---@return (fun())
---@overload fun(event: "start", name: string|nil, handler: fun(event: mozu.events.start)): (fun())
---@overload fun(event: "use", name: string|nil, handler: fun(event: mozu.events.use)): (fun())
---@overload fun(event: "enter", name: string|nil, handler: fun(event: mozu.events.enter)): (fun())
---@overload fun(event: "leave", name: string|nil, handler: fun(event: mozu.events.leave)): (fun())
---@overload fun(event: "fired", name: string|nil, handler: fun(event: mozu.events.fired)): (fun())
---@overload fun(event: "travel", name: string|nil, handler: fun(event: mozu.events.travel)): (fun())
---@overload fun(event: "shatter", name: string|nil, handler: fun(event: mozu.events.shatter)): (fun())
---@overload fun(event: "ring", name: string|nil, handler: fun(event: mozu.events.ring)): (fun())
---@overload fun(event: "pickup", name: string|nil, handler: fun(event: mozu.events.pickup)): (fun())
---@overload fun(event: "objective", name: string|nil, handler: fun(event: mozu.events.objective)): (fun())
---@overload fun(event: "checkpoint", name: string|nil, handler: fun(event: mozu.events.checkpoint)): (fun())
---@overload fun(event: "lamp", name: string|nil, handler: fun(event: mozu.events.lamp)): (fun())
---@overload fun(event: "timeout", name: string|nil, handler: fun(event: mozu.events.timeout)): (fun())
---@overload fun(event: "unlock", name: string|nil, handler: fun(event: mozu.events.unlock)): (fun())
---@overload fun(event: "hit", name: string|nil, handler: fun(event: mozu.events.hit)): (fun())
---@overload fun(event: "death", name: string|nil, handler: fun(event: mozu.events.death)): (fun())
---@overload fun(event: "down", name: string|nil, handler: fun(event: mozu.events.down)): (fun())
---@overload fun(event: "helped", name: string|nil, handler: fun(event: mozu.events.helped)): (fun())
---@overload fun(event: "shot", name: string|nil, handler: fun(event: mozu.events.shot)): (fun())
---@overload fun(event: "smoke", name: string|nil, handler: fun(event: mozu.events.smoke)): (fun())
---@overload fun(event: "bang", name: string|nil, handler: fun(event: mozu.events.bang)): (fun())
---@overload fun(event: "distraction", name: string|nil, handler: fun(event: mozu.events.distraction)): (fun())
---@overload fun(event: "throwable", name: string|nil, handler: fun(event: mozu.events.throwable)): (fun())
---@overload fun(event: "explosion", name: string|nil, handler: fun(event: mozu.events.explosion)): (fun())
---@overload fun(event: "impact", name: string|nil, handler: fun(event: mozu.events.impact)): (fun())
---@overload fun(event: "bounce", name: string|nil, handler: fun(event: mozu.events.bounce)): (fun())
---@overload fun(event: "projectile", name: string|nil, handler: fun(event: mozu.events.projectile)): (fun())
---@overload fun(event: "detonate", name: string|nil, handler: fun(event: mozu.events.detonate)): (fun())
---@overload fun(event: "spawn", name: string|nil, handler: fun(event: mozu.events.spawn)): (fun())
---@overload fun(event: "join", name: string|nil, handler: fun(event: mozu.events.join)): (fun())
---@overload fun(event: "part", name: string|nil, handler: fun(event: mozu.events.part)): (fun())
---@overload fun(event: "revived", name: string|nil, handler: fun(event: mozu.events.revived)): (fun())
---@overload fun(event: "stunned", name: string|nil, handler: fun(event: mozu.events.stunned)): (fun())
---@overload fun(event: "chosen", name: string|nil, handler: fun(event: mozu.events.chosen)): (fun())
---@overload fun(event: "flashlight", name: string|nil, handler: fun(event: mozu.events.flashlight)): (fun())
---@overload fun(event: "marked", name: string|nil, handler: fun(event: mozu.events.marked)): (fun())
---@overload fun(event: "point", name: string|nil, handler: fun(event: mozu.events.point)): (fun())
---@overload fun(event: "order", name: string|nil, handler: fun(event: mozu.events.order)): (fun())
---@overload fun(event: "move", name: string|nil, handler: fun(event: mozu.events.move)): (fun())
---@overload fun(event: "mood", name: string|nil, handler: fun(event: mozu.events.mood)): (fun())
---@overload fun(event: "alarm", name: string|nil, handler: fun(event: mozu.events.alarm)): (fun())
---@overload fun(event: "surrender", name: string|nil, handler: fun(event: mozu.events.surrender)): (fun())
---@overload fun(event: "start", handler: fun(event: mozu.events.start)): (fun())
---@overload fun(event: "use", handler: fun(event: mozu.events.use)): (fun())
---@overload fun(event: "enter", handler: fun(event: mozu.events.enter)): (fun())
---@overload fun(event: "leave", handler: fun(event: mozu.events.leave)): (fun())
---@overload fun(event: "fired", handler: fun(event: mozu.events.fired)): (fun())
---@overload fun(event: "travel", handler: fun(event: mozu.events.travel)): (fun())
---@overload fun(event: "shatter", handler: fun(event: mozu.events.shatter)): (fun())
---@overload fun(event: "ring", handler: fun(event: mozu.events.ring)): (fun())
---@overload fun(event: "pickup", handler: fun(event: mozu.events.pickup)): (fun())
---@overload fun(event: "objective", handler: fun(event: mozu.events.objective)): (fun())
---@overload fun(event: "checkpoint", handler: fun(event: mozu.events.checkpoint)): (fun())
---@overload fun(event: "lamp", handler: fun(event: mozu.events.lamp)): (fun())
---@overload fun(event: "timeout", handler: fun(event: mozu.events.timeout)): (fun())
---@overload fun(event: "unlock", handler: fun(event: mozu.events.unlock)): (fun())
---@overload fun(event: "hit", handler: fun(event: mozu.events.hit)): (fun())
---@overload fun(event: "death", handler: fun(event: mozu.events.death)): (fun())
---@overload fun(event: "down", handler: fun(event: mozu.events.down)): (fun())
---@overload fun(event: "helped", handler: fun(event: mozu.events.helped)): (fun())
---@overload fun(event: "shot", handler: fun(event: mozu.events.shot)): (fun())
---@overload fun(event: "smoke", handler: fun(event: mozu.events.smoke)): (fun())
---@overload fun(event: "bang", handler: fun(event: mozu.events.bang)): (fun())
---@overload fun(event: "distraction", handler: fun(event: mozu.events.distraction)): (fun())
---@overload fun(event: "throwable", handler: fun(event: mozu.events.throwable)): (fun())
---@overload fun(event: "explosion", handler: fun(event: mozu.events.explosion)): (fun())
---@overload fun(event: "impact", handler: fun(event: mozu.events.impact)): (fun())
---@overload fun(event: "bounce", handler: fun(event: mozu.events.bounce)): (fun())
---@overload fun(event: "projectile", handler: fun(event: mozu.events.projectile)): (fun())
---@overload fun(event: "detonate", handler: fun(event: mozu.events.detonate)): (fun())
---@overload fun(event: "spawn", handler: fun(event: mozu.events.spawn)): (fun())
---@overload fun(event: "join", handler: fun(event: mozu.events.join)): (fun())
---@overload fun(event: "part", handler: fun(event: mozu.events.part)): (fun())
---@overload fun(event: "revived", handler: fun(event: mozu.events.revived)): (fun())
---@overload fun(event: "stunned", handler: fun(event: mozu.events.stunned)): (fun())
---@overload fun(event: "chosen", handler: fun(event: mozu.events.chosen)): (fun())
---@overload fun(event: "flashlight", handler: fun(event: mozu.events.flashlight)): (fun())
---@overload fun(event: "marked", handler: fun(event: mozu.events.marked)): (fun())
---@overload fun(event: "point", handler: fun(event: mozu.events.point)): (fun())
---@overload fun(event: "order", handler: fun(event: mozu.events.order)): (fun())
---@overload fun(event: "move", handler: fun(event: mozu.events.move)): (fun())
---@overload fun(event: "mood", handler: fun(event: mozu.events.mood)): (fun())
---@overload fun(event: "alarm", handler: fun(event: mozu.events.alarm)): (fun())
---@overload fun(event: "surrender", handler: fun(event: mozu.events.surrender)): (fun())
---@overload fun(event: mozu.EventName, handler: (fun(value: any))): (fun())
function game.on(event, name, handler) end

---Adds a hit handler, which may change the damage, and gives a function that takes it away.
---@param name string|nil
---@param handler (fun(blow: mozu.Blow): number|nil)
---@return (fun())
---@overload fun(handler: (fun(blow: mozu.Blow): number|nil)): (fun())
function game.on_hit(name, handler) end

---Opens a door or raises a lift, locked or not.
---@param name string
function game.open(name) end

---Offers an optional objective, or gives an open one new words and a new place on the map.
---@param id string
---@param text string
---@param place? string|[number, number, number]|table<string, string|number|boolean>|nil
---@param values? table<string, string|number|boolean>|nil
function game.optional(id, text, place, values) end

---Completes an optional objective, unless it has failed.
---@param id string
function game.optional_done(id) end

---Fails an optional objective, unless it is done.
---@param id string
function game.optional_failed(id) end

---Sends a soldier there. He still fights on the way.
---@param name string
---@param place string|[number, number, number]
function game.order(name, place) end

---Gives a player's squad an order, if he has one. For `attack`, the place is the enemy's name.
---@param order "follow"|"hold"|"move"|"attack"|"clear"|"quiet"|"assault"
---@param place? string|[number, number, number]|nil
---@param player? string By default "player".
function game.order_squad(order, place, player) end

---Gives places round the centre with room for a few men, each as far from those before it as can be.
---@param centre string|[number, number, number]
---@param around? mozu.Around|nil
---@return mozu.Outskirt[]
function game.outskirts(centre, around) end

---Gives the posts round the centre from which men at the targets are best seen, the best first.
---@param centre string|[number, number, number]
---@param targets [number, number, number][]
---@param watch? mozu.Watch|nil
---@return mozu.FoundOverlook[]
function game.overlooks(centre, targets, watch) end

---In a weapon's or an enemy's script, the name that stands for all of its kind, such as `@npc_medic`.
---@return string
function game.own() end

---Gives whether a way on foot was `found`, its `length` and its `points`, which else end near by.
---@param start string|[number, number, number]
---@param goal string|[number, number, number]
---@param drops? boolean By default true.
---@return mozu.Route
function game.path(start, goal, drops) end

---Starts a soldier on a `path_corner`.
---@param name string
---@param corner string
function game.patrol(name, corner) end

---Plays a clip from `models/clips`, such as `look_round`.
---@param name string
---@param clip mozu.ClipName
function game.perform(name, clip) end

---Gives one place as `game.places` does, or nil.
---@param start string|[number, number, number]
---@param wanted? mozu.Wanted|nil
---@return [number, number, number]|nil
function game.place(start, wanted) end

---Gives up to so many free places to stand, with a way there from the start and a way back.
---@param start string|[number, number, number]
---@param count integer
---@param wanted? mozu.Wanted|nil
---@return [number, number, number][]
function game.places(start, count, wanted) end

---The names of all the players who are there. `player` is always the first.
---@return string[]
function game.players() end

---Says how far the players have come, for the page that ends the game.
---@param text? string
---@param values? table<string, string|number|boolean>|nil
function game.progress(text, values) end

---Shows what `+use` would do on an entity or creature, or with no text stops.
---@param name string
---@param text? string
---@param values? table<string, string|number|boolean>|nil
function game.prompt(name, text, values) end

---Gives each loose thing of that name an impulse, in kg m/s.
---@param name string
---@param impulse [number, number, number]
function game.push(name, impulse) end

---Puts any entity or creature just there and turns it, with its children. Either may be left out.
---@param name string
---@param place? string|[number, number, number]|nil
---@param turn? mozu.Turn|nil
function game.put(name, place, turn) end

---Speaks a line on the radio while the player plays on. Gives whether it was heard to its end.
---@param name string
---@param text string
---@param manner? mozu.RadioManner|nil
---@return boolean
function game.radio(name, text, manner) end

---Beyond so many corpses and prisoners, has a new man take one's place. With no number, stops that.
---@param corpses? integer|nil
function game.recycle(corpses) end

---Says, as a mode begins, why it cannot be played on this level. The game that was on goes on.
---@param reason string
---@param values? table<string, string|number|boolean>|nil
function game.refuse(reason, values) end

---Brings every player who is further than so many metres from a place or a creature to beside it.
---@param place string|[number, number, number]
---@param within? number By default 10.0.
function game.regroup(place, within) end

---Gives a soldier his own thinking back.
---@param name string
function game.release(name) end

---Takes away everything of that name but players: creatures, pick-ups, triggers, machinery and walls.
---@param name string
function game.remove(name) end

---Takes a bot out of the game.
---@param name string
function game.remove_bot(name) end

---Takes away a creature's manipulators of one kind, or only that of one bone or hand, if it has any.
---@param name string
---@param kind "lean"|"aim"|"flinch"|"hands"|"feet"|"look_at"|"reach"|"turn_bone"|"scale_bone"|"hit_flash"
---@param part? string
function game.remove_manipulator(name, kind, part) end

---Runs `scripts/lib/LIBRARY.lua` among this script's globals, once, and gives what it returned.
---@param library string
---@return any
function game.require(library) end

---Puts a player there, living or dead, with full health and his loadout.
---@param player string
---@param place string|[number, number, number]
---@param heading? number By default 0.0.
function game.respawn(player, place, heading) end

---Puts the level's own pick-ups back as they were at the start.
function game.restock() end

---Gives the room round a place, with the doorway by which one comes in from the start, or nil.
---@param place string|[number, number, number]
---@param start? string|[number, number, number] By default "player".
---@return mozu.FoundRoom|nil
function game.room(place, start) end

---Gives the roofed rooms that one can walk to from the start, the nearest first.
---@param start? string|[number, number, number] By default "player".
---@param furthest? number By default 200.0.
---@return mozu.FoundRoom[]
function game.rooms(start, furthest) end

---Gives all who are in the game, people and bots, with their teams and how they stand.
---@return mozu.Contestant[]
function game.roster() end

---Speaks one line, and waits until it is over.
---@param who string
---@param text string
---@param manner? mozu.Manner|nil
function game.say(who, text, manner) end

---Gives a player's points, and what he has done.
---@param player? string By default "player".
---@return mozu.Tally
function game.score(player) end

---Says what a kill, a headshot and a civilian are worth, and has the result show points.
---@param prices mozu.Prices
function game.scoring(prices) end

---Whether nothing blocks the sight between two places.
---@param place string|[number, number, number]
---@param other string|[number, number, number]
---@return boolean
function game.sees(place, other) end

---Sets a creature's health or side, or the health of something that can be broken.
---@param name string
---@param condition mozu.Condition
function game.set(name, condition) end

---Gives the game's `mode`, `level`, `seed` and `difficulty`, and an operation's `threat` and `rung`.
---@return mozu.Asked
function game.setup() end

---Gives the middles of the ground's rooms, yards and clearings, each with its `walk` from the start.
---@param start? string|[number, number, number]|nil
---@return mozu.FoundSite[]
function game.sites(start) end

---Pours out smoke that nobody sees through, as a smoke grenade does.
---@param place string|[number, number, number]
---@param cloud? mozu.Cloud|nil
function game.smoke(place, cloud) end

---Plays a sound from `sounds/` once.
---@param name mozu.SoundName
---@param place? string|[number, number, number] By default "player".
function game.sound(name, place) end

---Makes an entity and gives its name. `keys` has `name`, `heading` and the class's own, in map units.
---@param class mozu.ClassName
---@param x number
---@param y number
---@param z number
---@param keys? table<string, string|number|boolean|number[]>|nil
---@return string|nil
---@overload fun(class: "env_birds", x: number, y: number, z: number, keys?: mozu.keys.env_birds): string|nil
---@overload fun(class: "env_fire"|"env_smoke"|"env_sparks"|"env_steam", x: number, y: number, z: number, keys?: mozu.keys.env_fire): string|nil
---@overload fun(class: "env_fountain", x: number, y: number, z: number, keys?: mozu.keys.env_fountain): string|nil
---@overload fun(class: "env_sound", x: number, y: number, z: number, keys?: mozu.keys.env_sound): string|nil
---@overload fun(class: "info_objective", x: number, y: number, z: number, keys?: mozu.keys.info_objective): string|nil
---@overload fun(class: "info_reinforcements", x: number, y: number, z: number, keys?: mozu.keys.info_reinforcements): string|nil
---@overload fun(class: "info_teleport_destination", x: number, y: number, z: number, keys?: mozu.keys.info_teleport_destination): string|nil
---@overload fun(class: "item_ammo", x: number, y: number, z: number, keys?: mozu.keys.item_ammo): string|nil
---@overload fun(class: "item_armour", x: number, y: number, z: number, keys?: mozu.keys.item_armour): string|nil
---@overload fun(class: "item_health", x: number, y: number, z: number, keys?: mozu.keys.item_health): string|nil
---@overload fun(class: "item_key", x: number, y: number, z: number, keys?: mozu.keys.item_key): string|nil
---@overload fun(class: "light", x: number, y: number, z: number, keys?: mozu.keys.light): string|nil
---@overload fun(class: "light_spot", x: number, y: number, z: number, keys?: mozu.keys.light_spot): string|nil
---@overload fun(class: "misc_barrel", x: number, y: number, z: number, keys?: mozu.keys.misc_barrel): string|nil
---@overload fun(class: "misc_bell", x: number, y: number, z: number, keys?: mozu.keys.misc_bell): string|nil
---@overload fun(class: "misc_machine", x: number, y: number, z: number, keys?: mozu.keys.misc_machine): string|nil
---@overload fun(class: "misc_model", x: number, y: number, z: number, keys?: mozu.keys.misc_model): string|nil
---@overload fun(class: "npc_civilian"|"npc_doctor"|"npc_drone"|"npc_engineer"|"npc_friend"|"npc_heavy"|"npc_major"|"npc_marksman"|"npc_radioman"|"npc_runner"|"npc_rusher"|"npc_shield"|"npc_soldier", x: number, y: number, z: number, keys?: mozu.keys.npc_civilian): string|nil
---@overload fun(class: "npc_sergeant"|"npc_squadmate", x: number, y: number, z: number, keys?: mozu.keys.npc_sergeant): string|nil
---@overload fun(class: "path_corner", x: number, y: number, z: number, keys?: mozu.keys.path_corner): string|nil
---@overload fun(class: "prop_physics", x: number, y: number, z: number, keys?: mozu.keys.prop_physics): string|nil
---@overload fun(class: "trigger_counter", x: number, y: number, z: number, keys?: mozu.keys.trigger_counter): string|nil
---@overload fun(class: "trigger_relay", x: number, y: number, z: number, keys?: mozu.keys.trigger_relay): string|nil
---@overload fun(class: "weapon_ak47"|"weapon_binoculars"|"weapon_claymore"|"weapon_club"|"weapon_flare"|"weapon_flashbang"|"weapon_g36c"|"weapon_grenade"|"weapon_lmg"|"weapon_m16a2"|"weapon_mine"|"weapon_pistol"|"weapon_pistol_suppressed"|"weapon_rocket"|"weapon_shotgun"|"weapon_smoke"|"weapon_sniper"|"weapon_stone"|"weapon_uzi", x: number, y: number, z: number, keys?: mozu.keys.weapon_ak47): string|nil
---@overload fun(class: "env_birds", place: string|[number, number, number], keys?: mozu.keys.env_birds): string|nil
---@overload fun(class: "env_fire"|"env_smoke"|"env_sparks"|"env_steam", place: string|[number, number, number], keys?: mozu.keys.env_fire): string|nil
---@overload fun(class: "env_fountain", place: string|[number, number, number], keys?: mozu.keys.env_fountain): string|nil
---@overload fun(class: "env_sound", place: string|[number, number, number], keys?: mozu.keys.env_sound): string|nil
---@overload fun(class: "info_objective", place: string|[number, number, number], keys?: mozu.keys.info_objective): string|nil
---@overload fun(class: "info_reinforcements", place: string|[number, number, number], keys?: mozu.keys.info_reinforcements): string|nil
---@overload fun(class: "info_teleport_destination", place: string|[number, number, number], keys?: mozu.keys.info_teleport_destination): string|nil
---@overload fun(class: "item_ammo", place: string|[number, number, number], keys?: mozu.keys.item_ammo): string|nil
---@overload fun(class: "item_armour", place: string|[number, number, number], keys?: mozu.keys.item_armour): string|nil
---@overload fun(class: "item_health", place: string|[number, number, number], keys?: mozu.keys.item_health): string|nil
---@overload fun(class: "item_key", place: string|[number, number, number], keys?: mozu.keys.item_key): string|nil
---@overload fun(class: "light", place: string|[number, number, number], keys?: mozu.keys.light): string|nil
---@overload fun(class: "light_spot", place: string|[number, number, number], keys?: mozu.keys.light_spot): string|nil
---@overload fun(class: "misc_barrel", place: string|[number, number, number], keys?: mozu.keys.misc_barrel): string|nil
---@overload fun(class: "misc_bell", place: string|[number, number, number], keys?: mozu.keys.misc_bell): string|nil
---@overload fun(class: "misc_machine", place: string|[number, number, number], keys?: mozu.keys.misc_machine): string|nil
---@overload fun(class: "misc_model", place: string|[number, number, number], keys?: mozu.keys.misc_model): string|nil
---@overload fun(class: "npc_civilian"|"npc_doctor"|"npc_drone"|"npc_engineer"|"npc_friend"|"npc_heavy"|"npc_major"|"npc_marksman"|"npc_radioman"|"npc_runner"|"npc_rusher"|"npc_shield"|"npc_soldier", place: string|[number, number, number], keys?: mozu.keys.npc_civilian): string|nil
---@overload fun(class: "npc_sergeant"|"npc_squadmate", place: string|[number, number, number], keys?: mozu.keys.npc_sergeant): string|nil
---@overload fun(class: "path_corner", place: string|[number, number, number], keys?: mozu.keys.path_corner): string|nil
---@overload fun(class: "prop_physics", place: string|[number, number, number], keys?: mozu.keys.prop_physics): string|nil
---@overload fun(class: "trigger_counter", place: string|[number, number, number], keys?: mozu.keys.trigger_counter): string|nil
---@overload fun(class: "trigger_relay", place: string|[number, number, number], keys?: mozu.keys.trigger_relay): string|nil
---@overload fun(class: "weapon_ak47"|"weapon_binoculars"|"weapon_claymore"|"weapon_club"|"weapon_flare"|"weapon_flashbang"|"weapon_g36c"|"weapon_grenade"|"weapon_lmg"|"weapon_m16a2"|"weapon_mine"|"weapon_pistol"|"weapon_pistol_suppressed"|"weapon_rocket"|"weapon_shotgun"|"weapon_smoke"|"weapon_sniper"|"weapon_stone"|"weapon_uzi", place: string|[number, number, number], keys?: mozu.keys.weapon_ak47): string|nil
---@overload fun(class: mozu.ClassName, place: string|[number, number, number], keys?: table<string, string|number|boolean|number[]>|nil): string|nil
function game.spawn(class, x, y, z, keys) end

---Gives up to so many places, close together and unseen, from which attackers can reach that creature.
---@param name? string By default "player".
---@param count? integer By default 1.
---@return [number, number, number][]
function game.spawn_points(name, count) end

---The names of the living men in a player's squad.
---@param player? string By default "player".
---@return string[]
function game.squad(player) end

---Gives `playing`, `won` or `lost`.
---@return "playing"|"won"|"lost"
function game.status() end

---Gives a projectile's velocity, having set it if one is given; or nil once it is gone.
---@param projectile string
---@param velocity? [number, number, number]|nil
---@return [number, number, number]|nil
function game.steer(projectile, velocity) end

---Reads, or with a value writes, what lasts into later missions. Writing nil forgets it.
---@param key string
---@param value? any
---@return any
function game.store(key, value) end

---Adds a weapon, or rounds for it, to what a creature carries, and leaves his hands as they are.
---@param name string
---@param weapon mozu.WeaponName
---@param rounds? integer|nil
function game.stow(name, weapon, rounds) end

---Says whether one can walk from the start to the goal in a straight line.
---@param start string|[number, number, number]
---@param goal string|[number, number, number]
---@return boolean
function game.straight(start, goal) end

---Takes a key item from a creature. Gives whether it had it.
---@param name string
---@param key string
---@return boolean
function game.take_key(name, key) end

---Adds to a team's score, and gives what it now is.
---@param team string
---@param change? integer By default 0.
---@return integer
function game.team_score(team, change) end

---Seconds since the level began.
---@return number
function game.time() end

---The seconds on a panel's clock, or nil if it has none.
---@param id string
---@param player? string|nil
---@return number|nil
function game.timer(id, player) end

---Gives the `pos`, `normal`, `distance`, `material` and `name` of the first wall on a line, or nil.
---@param start string|[number, number, number]
---@param goal string|[number, number, number]
---@param stops? "sight"|"bullets"|"bodies" By default "bullets".
---@return mozu.Traced|nil
function game.trace(start, goal, stops) end

---Makes or moves a trigger, which has the events `enter` and `leave`. `game.remove` takes it away.
---@param name string
---@param shape mozu.Shape
function game.trigger(name, shape) end

---Frees a door or button.
---@param name string
function game.unlock(name) end

---Gives the indices of the first places that are free, and where none of the watchers would see a man.
---@param places [number, number, number][]
---@param watchers (string|[number, number, number])[]
---@param most? integer By default 1.
---@return integer[]
function game.unseen(places, watchers, most) end

---How well a creature shows, from 0 to 1, as the HUD's eye has it.
---@param name? string By default "player".
---@return number
function game.visibility(name) end

---Waits, for at least a tick.
---@param seconds number
function game.wait(seconds) end

---Waits until a function, asked ten times a second, gives true.
---@param condition (fun(): any)
function game.wait_until(condition) end

---Writes a warning to the console and the log.
---@param text string
function game.warn(text) end

---Gives what a creature carries.
---@param name? string By default "player".
---@return mozu.Carried[]
function game.weapons(name) end

---Gives the time of day and the weather, having changed them as far as the level allows if asked to.
---@param wish? mozu.Wish|nil
---@return mozu.Outlook
function game.weather(wish) end

---Wins the mission, and shows the reason if it is a text. It can itself be a handler.
---@param reason? any
---@param values? table<string, string|number|boolean>|nil
function game.win(reason, values) end

---@class mozu.events.start
---@field kind "start"

---@class mozu.events.use
---@field kind "use"
---@field name string|nil
---@field who string
---@field pos [number, number, number]
---@field id integer
---@field who_id integer
---@field tick integer

---@class mozu.events.enter
---@field kind "enter"
---@field name string
---@field who string
---@field id integer
---@field who_id integer
---@field tick integer

---@class mozu.events.leave
---@field kind "leave"
---@field name string
---@field who string
---@field id integer
---@field who_id integer
---@field tick integer

---@class mozu.events.fired
---@field kind "fired"
---@field name string
---@field who string|nil
---@field who_id integer|nil
---@field tick integer

---A door, lift or button sets off, arrives or refuses.
---@class mozu.events.travel
---@field kind "travel"
---@field name string|nil
---@field pos [number, number, number]
---@field mover string
---@field state string
---@field id integer
---@field silent boolean
---@field tick integer

---A breakable is gone from between these two corners.
---@class mozu.events.shatter
---@field kind "shatter"
---@field name string|nil
---@field pos [number, number, number]
---@field material string
---@field low [number, number, number]
---@field high [number, number, number]
---@field id integer|nil
---@field tick integer

---@class mozu.events.ring
---@field kind "ring"
---@field name string|nil
---@field pos [number, number, number]
---@field id integer
---@field tick integer

---@class mozu.events.pickup
---@field kind "pickup"
---@field item string
---@field name string
---@field title string
---@field amount integer
---@field pos [number, number, number]
---@field id integer
---@field who string
---@field who_id integer
---@field key string|nil
---@field tick integer

---@class mozu.events.objective
---@field kind "objective"
---@field name string|nil
---@field text string
---@field state string
---@field values table<string, string>
---@field tick integer

---@class mozu.events.checkpoint
---@field kind "checkpoint"
---@field name string|nil
---@field tick integer

---@class mozu.events.lamp
---@field kind "lamp"
---@field name string|nil
---@field pos [number, number, number]
---@field state string
---@field was_lit boolean
---@field by string|nil
---@field id integer
---@field by_id integer|nil
---@field tick integer

---The clock on a script's panel has run down.
---@class mozu.events.timeout
---@field kind "timeout"
---@field name string
---@field who string|nil
---@field tick integer

---A door or button is unlocked with a key item.
---@class mozu.events.unlock
---@field kind "unlock"
---@field name string|nil
---@field who string
---@field key string
---@field id integer
---@field who_id integer
---@field tick integer

---@class mozu.events.hit
---@field kind "hit"
---@field target string
---@field by string|nil
---@field damage number
---@field zone string|nil
---@field number integer
---@field pos [number, number, number]
---@field dir [number, number, number]|nil
---@field target_id integer
---@field by_id integer|nil
---@field weapon string|nil
---@field armour string|nil
---@field tick integer

---@class mozu.events.death
---@field kind "death"
---@field target string
---@field by string|nil
---@field number integer
---@field target_id integer
---@field by_id integer|nil
---@field silent boolean
---@field weapon string|nil
---@field tick integer

---Wounded, and will die unless he is helped up.
---@class mozu.events.down
---@field kind "down"
---@field target string
---@field by string|nil
---@field target_id integer
---@field by_id integer|nil
---@field tick integer

---@class mozu.events.helped
---@field kind "helped"
---@field target string
---@field by string|nil
---@field target_id integer
---@field by_id integer|nil
---@field tick integer

---@class mozu.events.shot
---@field kind "shot"
---@field by string
---@field weapon string
---@field origin [number, number, number]
---@field dir [number, number, number]
---@field number integer
---@field by_id integer
---@field tick integer

---A smoke grenade begins to pour.
---@class mozu.events.smoke
---@field kind "smoke"
---@field pos [number, number, number]
---@field weapon string
---@field by string|nil
---@field by_id integer|nil
---@field tick integer

---A flashbang goes off.
---@class mozu.events.bang
---@field kind "bang"
---@field pos [number, number, number]
---@field weapon string
---@field by string|nil
---@field by_id integer|nil
---@field tick integer

---What was thrown to be heard has landed.
---@class mozu.events.distraction
---@field kind "distraction"
---@field pos [number, number, number]
---@field weapon string
---@field by string|nil
---@field by_id integer|nil
---@field tick integer

---Somebody has chosen what to lob.
---@class mozu.events.throwable
---@field kind "throwable"
---@field by string
---@field weapon string
---@field number integer
---@field by_id integer
---@field tick integer

---@class mozu.events.explosion
---@field kind "explosion"
---@field pos [number, number, number]
---@field radius number
---@field normal [number, number, number]|nil
---@field dir [number, number, number]|nil
---@field by string|nil
---@field by_id integer|nil
---@field weapon string|nil
---@field tick integer

---A bullet meets a wall, or a missile or a thrown thing first meets anything.
---@class mozu.events.impact
---@field kind "impact"
---@field pos [number, number, number]
---@field material string
---@field penetrated boolean
---@field normal [number, number, number]
---@field part integer
---@field by string|nil
---@field by_id integer|nil
---@field weapon string|nil
---@field projectile string|nil
---@field tick integer

---@class mozu.events.bounce
---@field kind "bounce"
---@field pos [number, number, number]
---@field material string
---@field speed number
---@field weapon string
---@field by string|nil
---@field by_id integer|nil
---@field projectile string|nil
---@field tick integer

---A grenade, missile or trap has left the hand or the barrel. Only scripts hear this.
---@class mozu.events.projectile
---@field kind "projectile"
---@field pos [number, number, number]
---@field weapon string
---@field projectile string
---@field by string|nil
---@field by_id integer|nil
---@field tick integer

---A projectile goes off, whatever then comes of it.
---@class mozu.events.detonate
---@field kind "detonate"
---@field pos [number, number, number]
---@field weapon string
---@field projectile string
---@field by string|nil
---@field by_id integer|nil
---@field tick integer

---A creature has come into the game. Only scripts hear this.
---@class mozu.events.spawn
---@field kind "spawn"
---@field who string
---@field class string
---@field pos [number, number, number]
---@field who_id integer
---@field tick integer

---A player has come into a game that is on, or has come back to it.
---@class mozu.events.join
---@field kind "join"
---@field who string
---@field title string
---@field who_id integer
---@field tick integer

---A player has left.
---@class mozu.events.part
---@field kind "part"
---@field who string
---@field title string
---@field who_id integer
---@field tick integer

---A player who was dead has come back.
---@class mozu.events.revived
---@field kind "revived"
---@field who string
---@field who_id integer
---@field tick integer

---@class mozu.events.stunned
---@field kind "stunned"
---@field who string
---@field by string|nil
---@field blind number
---@field deaf number
---@field number integer
---@field who_id integer
---@field by_id integer|nil
---@field tick integer

---A choice in a dialogue is settled.
---@class mozu.events.chosen
---@field kind "chosen"
---@field option integer
---@field who string|nil
---@field tick integer

---@class mozu.events.flashlight
---@field kind "flashlight"
---@field who string
---@field on boolean
---@field number integer
---@field who_id integer
---@field tick integer

---@class mozu.events.marked
---@field kind "marked"
---@field target string
---@field by string
---@field side string
---@field number integer
---@field target_id integer
---@field by_id integer
---@field tick integer

---A player points something out to his team.
---@class mozu.events.point
---@field kind "point"
---@field who string
---@field side string
---@field at string
---@field pos [number, number, number]
---@field who_id integer
---@field target_id integer|nil
---@field tick integer

---@class mozu.events.order
---@field kind "order"
---@field order string
---@field state string
---@field who string
---@field pos [number, number, number]|nil
---@field target string|nil
---@field why string|nil
---@field who_id integer
---@field tick integer

---A creature begins or ends something that takes both its hands.
---@class mozu.events.move
---@field kind "move"
---@field who string
---@field move string
---@field phase string
---@field target string|nil
---@field number integer
---@field who_id integer
---@field target_id integer|nil
---@field tick integer

---@class mozu.events.mood
---@field kind "mood"
---@field who string
---@field mood string
---@field who_id integer
---@field tick integer

---@class mozu.events.alarm
---@field kind "alarm"
---@field who string|nil
---@field pos [number, number, number]
---@field who_id integer|nil
---@field tick integer

---@class mozu.events.surrender
---@field kind "surrender"
---@field who string
---@field who_id integer
---@field tick integer

---@class mozu.Approach
---@field points [number, number, number][]
---@field length number
---@field chokes mozu.FoundChoke[]

---Where to look.
---@class mozu.Around
---@field count? integer The most that are wanted. By default 1.
---@field nearest? number The least walk from the centre, in metres.
---@field furthest? number The longest walk from the centre, in metres. By default 30.0.
---@field apart? number Metres from one another, and from those that are taken. By default 3.0.
---@field taken? [number, number, number][] Places to keep apart from.
---@field hidden_from? [number, number, number][] Places out of sight.

---A line on the map.
---@class mozu.Arrow
---@field points [number, number, number][]
---@field color? "white"|"grey"|"amber"|"red"|"green"|"blue" By default "white".
---@field dashed? boolean

---@class mozu.Asked
---@field mode string
---@field level string
---@field seed integer
---@field difficulty string
---@field threat integer|nil
---@field rung string|nil

---Who is asked, and what happens if he does not say.
---@class mozu.Asking
---@field player? string|nil The one who may answer; by default any.
---@field seconds? number|nil Until the default is taken.
---@field default? integer The option that silence and the bot choose. By default 1.
---@field values? table<string, string|number|boolean>|nil For the blanks of the options.

---What a bot is to do.
---@class mozu.Assignment
---@field place string|[number, number, number]
---@field task? "visit"|"guard"|"use" `visit` the place, `guard` it, or hold `use` there. By default "visit".
---@field heading? number|nil The way that a guard watches.

---Who did it and with what, for the score, the events and those who fight back.
---@class mozu.Blame
---@field by? string|nil Who did it.
---@field weapon? mozu.WeaponName|nil What it was done with.

---A hit that has been weighed, and has yet to wound.
---@class mozu.Blow
---@field target string
---@field by string|nil
---@field damage number
---@field zone string|nil
---@field weapon string|nil
---@field pos [number, number, number]
---@field target_id integer
---@field by_id integer|nil

---Where a bone is in the world. At rest it is turned as its model is.
---@class mozu.BonePose
---@field pos [number, number, number]
---@field heading number
---@field pitch number
---@field roll number

---@class mozu.Carried
---@field weapon string
---@field action string
---@field ammo integer
---@field reserve integer

---By default, a smoke grenade's.
---@class mozu.Cloud
---@field radius? number By default 4.5.
---@field seconds? number Until it is gone. By default 24.0.
---@field spreads? number Seconds in which it grows. By default 3.0.
---@field opacity? number By default 0.8.
---@field color? [number, number, number] From 0 to 1.

---The rules among players. What is left out stays as it is.
---@class mozu.Company
---@field most_players? integer|nil Who may be there at once (4).
---@field helps_up? boolean|nil A player goes down, for a comrade to help up (true).
---@field revives? boolean|nil The dead and the cut off may rejoin the others (true).
---@field friendly_fire? number|nil The share that a comrade takes (0.25).

---What to change. Keys that are left out stay as they are.
---@class mozu.Condition
---@field health? number|nil It may be above its kind's. At 0 a creature dies.
---@field side? "player"|"enemy"|"neutral"|nil

---@class mozu.Contestant
---@field name string
---@field team string
---@field wish string
---@field bot boolean
---@field piloted boolean
---@field errand "visit"|"guard"|"use"|nil
---@field alive boolean
---@field dead_for number|nil
---@field pos [number, number, number]
---@field using boolean

---Where a directed soldier faces, and the controls that he holds.
---@class mozu.Direction
---@field face? string|[number, number, number]|nil
---@field aim? boolean
---@field attack? boolean
---@field crouch? boolean
---@field prone? boolean
---@field sprint? boolean
---@field flashlight? boolean

---@class mozu.Extent
---@field area number
---@field span number

---How the picture fades.
---@class mozu.Fading
---@field seconds? number By default 1.0.
---@field color? [number, number, number]|nil From 0 to 1; at first black.

---Which things are wanted.
---@class mozu.Filter
---@field class? mozu.ClassName|nil `*` stands for any letters.
---@field near? string|[number, number, number]|nil The nearest to this come first.
---@field within? number|nil Metres from `near`.
---@field team? string|nil Only creatures, and only of this team.
---@field side? string|nil The same as `team`.
---@field state? string|nil As `game.find` gives it; for a creature `alive` or `dead`.
---@field locked? boolean|nil Of a door or a button.
---@field spawned? boolean|nil Whether it was made in play; no creature is either.

---What `game.find` tells. Only a creature has the keys after `state`, and only other things have that.
---@class mozu.Found
---@field name string
---@field id integer
---@field class string
---@field pos [number, number, number]
---@field heading? number
---@field pitch? number
---@field roll? number
---@field parent? string
---@field bone? string
---@field clip? string
---@field playing? boolean
---@field state? string
---@field team? string
---@field side? string
---@field following? string|nil
---@field keys? string[]
---@field alive? boolean
---@field health? number
---@field mood? string|nil
---@field walking? boolean
---@field crouching? boolean
---@field stance? string
---@field move? string|nil
---@field leaning? number
---@field aiming? boolean
---@field sprinting? boolean
---@field flashlight? boolean
---@field weapon? string|nil
---@field mode? string|nil
---@field ammo? integer

---@class mozu.FoundChoke
---@field pos [number, number, number]
---@field heading number
---@field width number
---@field left number

---@class mozu.FoundHint
---@field role "insertion"|"objective"|"post"|"overlook"|"reinforcements"|"extraction"|"avoid"
---@field pos [number, number, number]
---@field heading number
---@field radius number
---@field on_ground boolean

---@class mozu.FoundOverlook
---@field pos [number, number, number]
---@field heading number
---@field view number
---@field height number
---@field cover boolean
---@field walk number

---@class mozu.FoundRoom
---@field middle [number, number, number]
---@field corners [number, number, number][]
---@field places [number, number, number][]
---@field outside [number, number, number][]
---@field walk number
---@field doorway mozu.Doorway|nil

---@class mozu.Doorway
---@field pos [number, number, number]
---@field inward [number, number, number]
---@field width number
---@field door string|nil

---@class mozu.FoundSite
---@field pos [number, number, number]
---@field walk number
---@field indoors boolean
---@field space number
---@field clearance number
---@field enclosure number
---@field activity number
---@field hinted boolean

---A shot: the camera glides along a curve through the places in `path`.
---@class mozu.Framing
---@field path (string|[number, number, number])[]
---@field look string|[number, number, number]
---@field look_to? string|[number, number, number]|nil What it turns towards meanwhile.
---@field seconds? number By default 3.0.
---@field fov? number In vertical degrees. By default 45.0.

---How a key item shows. What is left out is as it is elsewhere in the level.
---@class mozu.KeyLook
---@field title? string|nil What players are told that it is.
---@field color? "white"|"grey"|"amber"|"red"|"green"|"blue"|nil
---@field icon? string|nil As a panel's.
---@field model? string|nil For when it falls from the dead.

---Who speaks, his text, and the keys of its manner.
---@class mozu.Line
---@field gesture? mozu.ClipName By default "talk".
---@field expression? mozu.ExpressionName By default "neutral".
---@field seconds? number|nil By default they follow from the English text.
---@field name? string|nil The speaker's name, as it is shown.
---@field values? table<string, string|number|boolean>|nil For the blanks of its text.
---@field [1] string
---@field [2] string

---Each kind takes only its own.
---@class mozu.ManipulatorKeys
---@field target? string|[number, number, number]|nil What `look_at` or `reach` is for.
---@field hand? "left"|"right"|nil That reaches; by default the left.
---@field bone? string|nil Of `turn_bone` or `scale_bone`.
---@field heading? number|nil Degrees that the bone turns to the left.
---@field pitch? number|nil Degrees that it turns up.
---@field roll? number|nil Degrees that its right side goes down.
---@field scale? number|nil From 0, which hides the bone, to 4.
---@field color? [number, number, number]|nil Of `hit_flash`: red, green and blue, from 0 to 1.
---@field seconds? number|nil Of `hit_flash`, up to 0.5.
---@field before? "lean"|"aim"|"flinch"|"hands"|"feet"|"look_at"|"reach"|"turn_bone"|"scale_bone"|"hit_flash"|nil The kind that it acts before.

---How a line is spoken.
---@class mozu.Manner
---@field gesture? mozu.ClipName By default "talk".
---@field expression? mozu.ExpressionName By default "neutral".
---@field seconds? number|nil By default they follow from the English text.
---@field name? string|nil The speaker's name, as it is shown.
---@field values? table<string, string|number|boolean>|nil For the blanks of its text.

---@class mozu.News
---@field pos [number, number, number]
---@field age number
---@field sees boolean

---A place and a turn in a parent's own space.
---@class mozu.Offset
---@field pos? [number, number, number] Metres to its right, ahead of it and above it.
---@field heading? number
---@field pitch? number
---@field roll? number

---A briefing.
---@class mozu.Orders
---@field title string
---@field values? table<string, string|number|boolean>|nil For the title's blanks.
---@field paragraphs? mozu.Passage[]
---@field facts? mozu.Fact[]
---@field marks? mozu.Pin[]

---A line in a table.
---@class mozu.Fact
---@field text string
---@field values? table<string, string|number|boolean>|nil
---@field name string What stands before the text.

---@class mozu.Outlook
---@field time "dawn"|"day"|"dusk"|"night"
---@field weather "clear"|"mist"|"rain"
---@field rain number
---@field times ("dawn"|"day"|"dusk"|"night")[]
---@field weathers ("clear"|"mist"|"rain")[]

---@class mozu.Outskirt
---@field pos [number, number, number]
---@field walk number

---What a panel shows. With a `text` it is the whole panel; without, only these keys change.
---@class mozu.Panel
---@field text? string|number|nil
---@field values? table<string, string|number|boolean>|nil For the blanks of `text` and `detail`.
---@field value? number|nil A figure to show beside the text.
---@field max? number|nil What the value or the timer is out of. It adds a bar.
---@field timer? number|nil Seconds on a clock that runs by itself.
---@field counts? "down"|"up"|"paused"|nil Which way the clock runs; by default down.
---@field detail? string|nil A second text, in place of the figures.
---@field bar? boolean|nil False leaves the bar out.
---@field icon? string|nil One of clock, cross, diamond, dot, flag, key, person, star, tick, warning; or a picture's file.
---@field color? "white"|"grey"|"amber"|"red"|"green"|"blue"|nil
---@field size? "small"|"normal"|"large"|nil
---@field anchor? "top left"|"top"|"top right"|"left"|"right"|"bottom left"|"bottom"|"bottom right"|"above"|"below"|nil Where it would like to be; by default top right.
---@field place? string|[number, number, number]|nil Makes it a marker in the world, which follows a name.
---@field in_scenes? boolean|nil True keeps it on show during dialogues and cutscenes.

---A text, with the values for its blanks.
---@class mozu.Passage
---@field text string
---@field values? table<string, string|number|boolean>|nil

---A sign on the map.
---@class mozu.Pin
---@field pos [number, number, number]
---@field text? string
---@field values? table<string, string|number|boolean>|nil
---@field icon? "clock"|"cross"|"diamond"|"dot"|"flag"|"key"|"person"|"star"|"tick"|"warning" By default "dot".
---@field color? "white"|"grey"|"amber"|"red"|"green"|"blue" By default "white".
---@field radius? number Metres round it to shade.

---How a prop plays its clip.
---@class mozu.Playing
---@field loop? boolean False plays it once, and holds its last frame. By default true.
---@field speed? number Below 0 it runs backwards. By default 1.0.

---Points for each.
---@class mozu.Prices
---@field kill? integer
---@field headshot? integer Beside the kill's.
---@field civilian? integer For killing one.

---How a line on the radio waits.
---@class mozu.RadioManner
---@field patience? number Seconds that it waits for a lull. By default 10.0.
---@field unless? (fun(): any)|nil It is dropped once this gives true.
---@field values? table<string, string|number|boolean>|nil For the blanks of its text.

---@class mozu.Route
---@field found boolean
---@field length number
---@field points [number, number, number][]

---A behaviour's guard, `when`, and its body. One with no guard always holds.
---@class mozu.Rule
---@field run (fun(found: mozu.Found))
---@field when? (fun(found: mozu.Found): any)|nil

---A sphere if it has a `radius`, or a box if it has a `size`.
---@class mozu.Shape
---@field at string|[number, number, number] Its middle. It moves with what that names.
---@field radius? number|nil
---@field size? [number, number, number]|nil Along X, Y and Z.
---@field feels? "players"|"others"|"all" By default "players".

---What a game is judged by. One that is left out stays as it is.
---@class mozu.Standards
---@field par? number|nil In seconds.
---@field stealth? boolean|nil While false, being seen and alarms cost nothing.
---@field medals? [integer, integer, integer]|nil Scores for bronze, silver and gold.

---@class mozu.Tally
---@field points integer
---@field kills integer
---@field headshots integer
---@field deaths integer
---@field civilians integer
---@field shots integer
---@field hits integer

---What kind of contest it is.
---@class mozu.Terms
---@field teams string[] Their names.
---@field models? string[] What each team's men look like.
---@field people? integer The most who may join. Bots do not count. By default 16.
---@field friendly_fire? number The share of a hit that a comrade takes.

---@class mozu.Traced
---@field pos [number, number, number]
---@field normal [number, number, number]
---@field distance number
---@field material string
---@field name string|nil

---Degrees. One that is left out stays as it is.
---@class mozu.Turn
---@field heading? number|nil To the left of +Y.
---@field pitch? number|nil Nose up.
---@field roll? number|nil Right side down.

---What is wanted of a place.
---@class mozu.Wanted
---@field nearest? number The least walk from the start, in metres.
---@field furthest? number The longest walk from the start, in metres. By default 40.0.
---@field apart? number The least distance between two of them. By default 1.2.
---@field clearance? number Metres of open floor all round.
---@field near? string|[number, number, number]|nil Those nearest to this come first; else any may.
---@field spread? boolean Each is as far from those before it as can be.
---@field straight? boolean The walk from the start is a straight line.
---@field hidden? boolean No part of a man there shows to any player.
---@field hidden_from? string|[number, number, number]|nil No part of a man there shows to one here.
---@field seen_from? string|[number, number, number]|nil A thing that lies there shows to a man here.
---@field indoors? boolean|nil Under a roof, or under the sky.

---Where to look for an overlook, and what makes a good one.
---@class mozu.Watch
---@field count? integer The most that are wanted. By default 1.
---@field nearest? number The least walk from the centre, in metres.
---@field furthest? number The longest walk from the centre, in metres. By default 30.0.
---@field apart? number Metres from one another, and from those that are taken. By default 3.0.
---@field taken? [number, number, number][] Places to keep apart from.
---@field hidden_from? [number, number, number][] Places out of sight.
---@field least_range? number A target that is nearer does not count. By default 2.0.
---@field most_range? number Nor does one that is further. By default 45.0.
---@field height? number What height is worth; the best view is 1. By default 0.3.

---What is left out, or what the level does not allow, stays as it is.
---@class mozu.Wish
---@field time? "dawn"|"day"|"dusk"|"night"|"any"|("dawn"|"day"|"dusk"|"night")[]|nil A name, a list for the seed to choose from, or `any`.
---@field weather? "clear"|"mist"|"rain"|"any"|("clear"|"mist"|"rain")[]|nil A name, a list for the seed to choose from, or `any`.

---@class mozu.keys
---@field name? string|number|boolean|number[]
---@field heading? string|number|boolean|number[]
---@field angle? string|number|boolean|number[]
---@field angles? string|number|boolean|number[]
---@field mangle? string|number|boolean|number[]
---@field targetname? string|number|boolean|number[]
---@field material? string|number|boolean|number[]
---@field spawnflags? string|number|boolean|number[]
---@field parent? string|number|boolean|number[]
---@field parent_bone? string|number|boolean|number[]

---@class mozu.keys.env_birds: mozu.keys
---@field count? string|number|boolean|number[] How many (60).

---@class mozu.keys.env_fire: mozu.keys
---@field width? string|number|boolean|number[] Of what it comes out of (32).
---@field off? string|number|boolean|number[] 1 leaves it off until it is fired.

---@class mozu.keys.env_fountain: mozu.keys
---@field height? string|number|boolean|number[] Of the jet (40).
---@field volume? string|number|boolean|number[] From 0 to 1.
---@field radius? string|number|boolean|number[] Within this it is at full strength (96).
---@field off? string|number|boolean|number[] 1 leaves it off until it is fired.

---@class mozu.keys.env_sound: mozu.keys
---@field sound? string|number|boolean|number[] Its name in sounds/.
---@field once? string|number|boolean|number[] 1 plays it once each time that it is fired.
---@field volume? string|number|boolean|number[] From 0 to 1.
---@field radius? string|number|boolean|number[] Within this it is at full strength (96).
---@field off? string|number|boolean|number[] 1 leaves it off until it is fired.

---@class mozu.keys.info_objective: mozu.keys
---@field message? string|number|boolean|number[] What he is told.
---@field radius? string|number|boolean|number[] How near he must come (64); at 0 only firing it completes it.
---@field active? string|number|boolean|number[] 1 begins the level with it, though it is something's `target`.
---@field optional? string|number|boolean|number[] 1 offers it from the start, beside the others. Reaching or firing it earns points.
---@field target? string|number|boolean|number[] The name that it fires.
---@field killtarget? string|number|boolean|number[] The name of machinery or walls that it removes.
---@field delay? string|number|boolean|number[] Seconds before it does.

---@class mozu.keys.info_reinforcements: mozu.keys
---@field count? string|number|boolean|number[] How many (3).
---@field class? string|number|boolean|number[] Of what kind (npc_soldier).
---@field weapon? string|number|boolean|number[] What they carry, if not their kind's own.
---@field wait? string|number|boolean|number[] Seconds before the first comes (8).
---@field target? string|number|boolean|number[] Fired with the alarm: a siren, say, or the gate.
---@field killtarget? string|number|boolean|number[] The name of machinery or walls that it removes.
---@field delay? string|number|boolean|number[] Seconds before it does.

---@class mozu.keys.info_teleport_destination: mozu.keys

---@class mozu.keys.item_ammo: mozu.keys
---@field amount? string|number|boolean|number[] Magazines of each (2).
---@field target? string|number|boolean|number[] Fired as it is picked up.

---@class mozu.keys.item_armour: mozu.keys
---@field amount? string|number|boolean|number[] The damage that it can take (50).
---@field target? string|number|boolean|number[] Fired as it is picked up.

---@class mozu.keys.item_health: mozu.keys
---@field amount? string|number|boolean|number[] The health that it gives (40).
---@field target? string|number|boolean|number[] Fired as it is picked up.

---@class mozu.keys.item_key: mozu.keys
---@field key? string|number|boolean|number[] The name by which they ask for it; by default its `targetname`.
---@field message? string|number|boolean|number[] What the player is told that it is.
---@field color? string|number|boolean|number[] Of its sign: `white`, `grey`, `amber`, `red`, `green` or `blue`.
---@field model? string|number|boolean|number[] Its file in the game, if not the usual key.
---@field target? string|number|boolean|number[] Fired as it is picked up.

---@class mozu.keys.light: mozu.keys
---@field light? string|number|boolean|number[] Brightness; 300 is a room's lamp.
---@field _color? string|number|boolean|number[] Red, green and blue.
---@field delay? string|number|boolean|number[] Above 0, `light` is the brightness at 4 m, as in Quake.
---@field wait? string|number|boolean|number[] Above 1 it fades sooner, as in Quake.
---@field health? string|number|boolean|number[] Above 0, it can be shot out; this is the damage that it takes.
---@field off? string|number|boolean|number[] 1 leaves it off until it is fired.
---@field style? string|number|boolean|number[] From 1 to 11, a way to flicker or pulse, as in Quake: 1 is a flame, 10 a failing tube.
---@field pattern? string|number|boolean|number[] Its own style, ten letters a second: `a` is dark, `m` as it is, `z` twice as bright.
---@field target? string|number|boolean|number[] Fired as it breaks.

---@class mozu.keys.light_spot: mozu.keys
---@field light? string|number|boolean|number[] Brightness; 300 is a room's lamp.
---@field _color? string|number|boolean|number[] Red, green and blue.
---@field delay? string|number|boolean|number[] Above 0, `light` is the brightness at 4 m, as in Quake.
---@field wait? string|number|boolean|number[] Above 1 it fades sooner, as in Quake.
---@field health? string|number|boolean|number[] Above 0, it can be shot out; this is the damage that it takes.
---@field off? string|number|boolean|number[] 1 leaves it off until it is fired.
---@field style? string|number|boolean|number[] From 1 to 11, a way to flicker or pulse, as in Quake: 1 is a flame, 10 a failing tube.
---@field pattern? string|number|boolean|number[] Its own style, ten letters a second: `a` is dark, `m` as it is, `z` twice as bright.
---@field target? string|number|boolean|number[] Fired as it breaks.
---@field cone? string|number|boolean|number[] Degrees from edge to edge.

---@class mozu.keys.misc_barrel: mozu.keys
---@field health? string|number|boolean|number[] The damage that it takes (20).
---@field target? string|number|boolean|number[] The name that it fires.
---@field killtarget? string|number|boolean|number[] The name of machinery or walls that it removes.
---@field delay? string|number|boolean|number[] Seconds before it does.

---@class mozu.keys.misc_bell: mozu.keys
---@field model? string|number|boolean|number[] Its file in the game, if not the usual bell.
---@field swing? string|number|boolean|number[] Degrees that ringing swings it (38).
---@field target? string|number|boolean|number[] The name that it fires.
---@field killtarget? string|number|boolean|number[] The name of machinery or walls that it removes.
---@field delay? string|number|boolean|number[] Seconds before it does.

---@class mozu.keys.misc_machine: mozu.keys
---@field model? string|number|boolean|number[] Its file in the game.
---@field scale? string|number|boolean|number[] Its size.
---@field spin? string|number|boolean|number[] Degrees a second to the left, about its upright (0).
---@field sway? string|number|boolean|number[] Degrees that it swings forward and back (0).
---@field pivot? string|number|boolean|number[] How far above its origin it hangs (0).
---@field period? string|number|boolean|number[] Seconds of one swing there and back (4).
---@field clip? string|number|boolean|number[] One of its model's own clips, which it plays again and again.
---@field speed? string|number|boolean|number[] Of the clip (1); below 0 it runs backwards.
---@field once? string|number|boolean|number[] 1 plays the clip once each time that it is fired.
---@field off? string|number|boolean|number[] 1 holds the clip until it is fired.

---@class mozu.keys.misc_model: mozu.keys
---@field model? string|number|boolean|number[] Its file, beside the level or in the game.
---@field scale? string|number|boolean|number[] Its size.
---@field solid? string|number|boolean|number[] 0 lets all through.
---@field merge? string|number|boolean|number[] 1 draws it with its neighbours, lit at its vertices: for many small models.
---@field clip? string|number|boolean|number[] One of its model's own clips, which it plays again and again.
---@field speed? string|number|boolean|number[] Of the clip (1); below 0 it runs backwards.
---@field once? string|number|boolean|number[] 1 plays the clip once each time that it is fired.
---@field off? string|number|boolean|number[] 1 holds the clip until it is fired.

---@class mozu.keys.npc_civilian: mozu.keys
---@field weapon? string|number|boolean|number[] What it carries, if not its kind's own; `none` for nothing.
---@field target? string|number|boolean|number[] The first path_corner of its patrol.
---@field deathtarget? string|number|boolean|number[] Fired as it dies.

---@class mozu.keys.npc_sergeant: mozu.keys
---@field weapon? string|number|boolean|number[] What it carries, if not its kind's own; `none` for nothing.
---@field target? string|number|boolean|number[] The first path_corner of its patrol.
---@field deathtarget? string|number|boolean|number[] Fired as it dies.
---@field leader? string|number|boolean|number[] The player whose squad he joins, if not the nearest with room.

---@class mozu.keys.path_corner: mozu.keys
---@field target? string|number|boolean|number[] The next corner.
---@field wait? string|number|boolean|number[] Seconds to stand here (0); at -1 a train stops until it is fired.

---@class mozu.keys.prop_physics: mozu.keys
---@field model? string|number|boolean|number[] Its file, beside the level or in the game. One that is spawned without is a crate.
---@field mass? string|number|boolean|number[] In kilograms; by default that of an eighth of its shape, filled with its material.
---@field shape? string|number|boolean|number[] `box`, `sphere` or `cylinder`, which stands upright; by default what fits best.
---@field scale? string|number|boolean|number[] Its size.
---@field health? string|number|boolean|number[] Above 0, it can be broken; this is the damage that it takes.
---@field fixed? string|number|boolean|number[] 1 holds it where it is until it is hit, blasted, walked into or fired.
---@field target? string|number|boolean|number[] Fired as it breaks.
---@field killtarget? string|number|boolean|number[] The name of machinery or walls that it removes.
---@field delay? string|number|boolean|number[] Seconds before it does.

---@class mozu.keys.trigger_counter: mozu.keys
---@field count? string|number|boolean|number[] How many (2).
---@field target? string|number|boolean|number[] The name that it fires.
---@field killtarget? string|number|boolean|number[] The name of machinery or walls that it removes.
---@field delay? string|number|boolean|number[] Seconds before it does.
---@field message? string|number|boolean|number[] A text to show.
---@field sounds? string|number|boolean|number[] Quake's; not used.

---@class mozu.keys.trigger_relay: mozu.keys
---@field target? string|number|boolean|number[] The name that it fires.
---@field killtarget? string|number|boolean|number[] The name of machinery or walls that it removes.
---@field delay? string|number|boolean|number[] Seconds before it does.
---@field message? string|number|boolean|number[] A text to show.
---@field sounds? string|number|boolean|number[] Quake's; not used.
---@field on? string|number|boolean|number[] 1 fires it as the level begins.

---@class mozu.keys.weapon_ak47: mozu.keys
---@field amount? string|number|boolean|number[] The rounds that come with it.
---@field target? string|number|boolean|number[] Fired as it is picked up.

---@alias mozu.EffectName
---| "dust"
---| "explosion"
---| "rubble"
---| "sparks"
---| "splash"

---@alias mozu.EventName
---| "alarm"
---| "bang"
---| "bounce"
---| "checkpoint"
---| "chosen"
---| "death"
---| "detonate"
---| "distraction"
---| "down"
---| "enter"
---| "explosion"
---| "fired"
---| "flashlight"
---| "helped"
---| "hit"
---| "impact"
---| "join"
---| "lamp"
---| "leave"
---| "marked"
---| "mood"
---| "move"
---| "objective"
---| "order"
---| "part"
---| "pickup"
---| "point"
---| "projectile"
---| "revived"
---| "ring"
---| "shatter"
---| "shot"
---| "smoke"
---| "spawn"
---| "start"
---| "stunned"
---| "surrender"
---| "throwable"
---| "timeout"
---| "travel"
---| "unlock"
---| "use"

---@alias mozu.ExpressionName
---| "angry"
---| "neutral"
---| "sad"
---| "smile"
---| "worried"
---| "wry"

---@alias mozu.ClassName string
---| "env_birds"
---| "env_fire"
---| "env_fountain"
---| "env_smoke"
---| "env_sound"
---| "env_sparks"
---| "env_steam"
---| "func_breakable"
---| "func_button"
---| "func_detail"
---| "func_door"
---| "func_door_rotating"
---| "func_door_secret"
---| "func_group"
---| "func_illusionary"
---| "func_ladder"
---| "func_plat"
---| "func_train"
---| "func_wall"
---| "info_hint"
---| "info_intermission"
---| "info_objective"
---| "info_player_deathmatch"
---| "info_player_start"
---| "info_reinforcements"
---| "info_teleport_destination"
---| "item_ammo"
---| "item_armour"
---| "item_health"
---| "item_key"
---| "light"
---| "light_spot"
---| "misc_barrel"
---| "misc_bell"
---| "misc_machine"
---| "misc_model"
---| "misc_terrain"
---| "npc_civilian"
---| "npc_doctor"
---| "npc_drone"
---| "npc_engineer"
---| "npc_friend"
---| "npc_heavy"
---| "npc_major"
---| "npc_marksman"
---| "npc_radioman"
---| "npc_runner"
---| "npc_rusher"
---| "npc_sergeant"
---| "npc_shield"
---| "npc_soldier"
---| "npc_squadmate"
---| "path_corner"
---| "prop_physics"
---| "trigger_changelevel"
---| "trigger_checkpoint"
---| "trigger_counter"
---| "trigger_hurt"
---| "trigger_multiple"
---| "trigger_once"
---| "trigger_push"
---| "trigger_relay"
---| "trigger_secret"
---| "trigger_teleport"
---| "weapon_ak47"
---| "weapon_binoculars"
---| "weapon_claymore"
---| "weapon_club"
---| "weapon_flare"
---| "weapon_flashbang"
---| "weapon_g36c"
---| "weapon_grenade"
---| "weapon_lmg"
---| "weapon_m16a2"
---| "weapon_mine"
---| "weapon_pistol"
---| "weapon_pistol_suppressed"
---| "weapon_rocket"
---| "weapon_shotgun"
---| "weapon_smoke"
---| "weapon_sniper"
---| "weapon_stone"
---| "weapon_uzi"
---| "worldspawn"

---@alias mozu.ClipName string
---| "aim"
---| "binoculars_aim"
---| "binoculars_carry"
---| "climb"
---| "crawl_back"
---| "crawl_forward"
---| "crawl_left"
---| "crawl_right"
---| "crouch"
---| "crouch_aim"
---| "crouch_turn"
---| "crouch_walk_back"
---| "crouch_walk_back_left"
---| "crouch_walk_back_right"
---| "crouch_walk_forward"
---| "crouch_walk_forward_left"
---| "crouch_walk_forward_right"
---| "crouch_walk_left"
---| "crouch_walk_right"
---| "death_backward"
---| "death_blown"
---| "death_crumple"
---| "death_forward"
---| "death_headlong"
---| "death_keel"
---| "death_left"
---| "death_prone"
---| "death_right"
---| "death_slump"
---| "drag"
---| "drag_hold"
---| "dragged_back"
---| "dragged_forward"
---| "dragged_left"
---| "dragged_right"
---| "dropped_back"
---| "dropped_forward"
---| "dropped_left"
---| "dropped_right"
---| "empty_carry"
---| "empty_jog"
---| "empty_run"
---| "empty_stroll"
---| "empty_walk"
---| "fall"
---| "fire"
---| "flinch"
---| "gesture_cower"
---| "gesture_cower_down"
---| "gesture_cower_moving"
---| "gesture_cower_up"
---| "gesture_help"
---| "gesture_help_down"
---| "gesture_help_up"
---| "gesture_radio"
---| "gesture_stunned"
---| "gesture_stunned_moving"
---| "gesture_surrender"
---| "gesture_surrender_down"
---| "gesture_surrender_moving"
---| "gesture_surrender_up"
---| "gesture_wounded"
---| "gesture_wounded_death"
---| "gesture_wounded_down"
---| "gesture_wounded_up"
---| "hand_aim"
---| "hand_carry"
---| "hand_run"
---| "hand_strike"
---| "hand_talk"
---| "hand_talk_bow"
---| "hand_talk_fist"
---| "hand_talk_hush"
---| "hand_talk_point"
---| "hand_talk_rub"
---| "hand_talk_shrug"
---| "hand_talk_thumb"
---| "hand_throw"
---| "hand_walk"
---| "idle"
---| "jump"
---| "land"
---| "launcher_aim"
---| "launcher_carry"
---| "launcher_reload"
---| "ledge_120"
---| "ledge_160"
---| "ledge_40"
---| "ledge_80"
---| "look_round"
---| "patrol"
---| "pistol_aim"
---| "pistol_carry"
---| "pistol_reload"
---| "pistol_strike"
---| "place"
---| "prone"
---| "prone_aim"
---| "prone_down"
---| "prone_fire"
---| "prone_hand_carry"
---| "prone_hand_strike"
---| "prone_hand_throw"
---| "prone_launcher_aim"
---| "prone_launcher_carry"
---| "prone_launcher_strike"
---| "prone_pistol_aim"
---| "prone_pistol_carry"
---| "prone_pistol_reload"
---| "prone_pistol_strike"
---| "prone_place"
---| "prone_reload"
---| "prone_reload_empty"
---| "prone_reload_shell"
---| "prone_strike"
---| "prone_throw"
---| "prone_turn"
---| "prone_up"
---| "ready"
---| "reload"
---| "reload_empty"
---| "reload_shell"
---| "run_back"
---| "run_back_left"
---| "run_back_right"
---| "run_forward"
---| "run_forward_left"
---| "run_forward_right"
---| "run_left"
---| "run_right"
---| "seized"
---| "shield_aim"
---| "shield_carry"
---| "shield_gesture_radio"
---| "shield_gesture_stunned"
---| "shield_reload"
---| "shield_strike"
---| "sprint"
---| "strike"
---| "takedown"
---| "talk"
---| "talk_bow"
---| "talk_fist"
---| "talk_hush"
---| "talk_point"
---| "talk_rub"
---| "talk_shrug"
---| "talk_thumb"
---| "throw"
---| "turn"
---| "turn_at_ease"
---| "walk_back"
---| "walk_back_left"
---| "walk_back_right"
---| "walk_forward"
---| "walk_forward_left"
---| "walk_forward_right"
---| "walk_left"
---| "walk_right"

---@alias mozu.SoundName string
---| "ak47_bolt"
---| "ak47_dry"
---| "ak47_magazine_in"
---| "ak47_magazine_out"
---| "ak47_shot"
---| "ak47_shot_1"
---| "ak47_shot_2"
---| "ak47_shot_3"
---| "ak47_shot_far"
---| "alarm"
---| "bang"
---| "bang_1"
---| "bang_2"
---| "bang_far"
---| "beast_alert"
---| "beast_attack"
---| "beast_attack_1"
---| "beast_attack_2"
---| "beast_death"
---| "beast_pain"
---| "binoculars_raise"
---| "bounce"
---| "bounce_1"
---| "bounce_2"
---| "break_glass"
---| "break_glass_1"
---| "break_glass_2"
---| "break_glass_3"
---| "break_paper"
---| "break_paper_1"
---| "break_paper_2"
---| "break_paper_3"
---| "break_pottery"
---| "break_pottery_1"
---| "break_pottery_2"
---| "break_pottery_3"
---| "break_wood"
---| "break_wood_1"
---| "break_wood_2"
---| "break_wood_3"
---| "button"
---| "casing"
---| "casing_1"
---| "casing_2"
---| "cave"
---| "cave_call"
---| "cave_call_1"
---| "cave_call_2"
---| "cave_call_3"
---| "cave_call_4"
---| "cave_call_5"
---| "cave_call_6"
---| "cave_call_7"
---| "claymore_place"
---| "collapse"
---| "crows"
---| "crows_call"
---| "crows_call_1"
---| "crows_call_2"
---| "crows_call_3"
---| "crows_call_4"
---| "crows_call_5"
---| "crows_call_6"
---| "crows_call_7"
---| "death"
---| "death_1"
---| "death_2"
---| "death_3"
---| "death_4"
---| "death_deep"
---| "death_deep_1"
---| "death_deep_2"
---| "death_deep_3"
---| "death_deep_4"
---| "death_gruff"
---| "death_gruff_1"
---| "death_gruff_2"
---| "death_gruff_3"
---| "death_gruff_4"
---| "death_hoarse"
---| "death_hoarse_1"
---| "death_hoarse_2"
---| "death_hoarse_3"
---| "death_hoarse_4"
---| "death_nasal"
---| "death_nasal_1"
---| "death_nasal_2"
---| "death_nasal_3"
---| "death_nasal_4"
---| "death_young"
---| "death_young_1"
---| "death_young_2"
---| "death_young_3"
---| "death_young_4"
---| "draw"
---| "drone_alert"
---| "drone_fails"
---| "drone_rotors"
---| "ending"
---| "engine"
---| "explosion"
---| "explosion_1"
---| "explosion_2"
---| "explosion_far"
---| "fire"
---| "fire_call"
---| "fire_call_1"
---| "fire_call_2"
---| "fire_call_3"
---| "fire_call_4"
---| "fire_call_5"
---| "flare_burning"
---| "flare_pin"
---| "flashbang_pin"
---| "flashlight"
---| "flyby"
---| "flyby_1"
---| "flyby_2"
---| "flyby_3"
---| "forest"
---| "forest_call"
---| "forest_call_1"
---| "forest_call_10"
---| "forest_call_11"
---| "forest_call_12"
---| "forest_call_13"
---| "forest_call_14"
---| "forest_call_15"
---| "forest_call_16"
---| "forest_call_17"
---| "forest_call_18"
---| "forest_call_19"
---| "forest_call_2"
---| "forest_call_3"
---| "forest_call_4"
---| "forest_call_5"
---| "forest_call_6"
---| "forest_call_7"
---| "forest_call_8"
---| "forest_call_9"
---| "furnace"
---| "g36c_bolt"
---| "g36c_dry"
---| "g36c_magazine_in"
---| "g36c_magazine_out"
---| "g36c_shot"
---| "g36c_shot_1"
---| "g36c_shot_2"
---| "g36c_shot_3"
---| "g36c_shot_far"
---| "grenade_pin"
---| "heartbeat"
---| "hinges"
---| "hit_armour"
---| "hit_body"
---| "hit_head"
---| "hit_kill"
---| "hum"
---| "impact_concrete"
---| "impact_concrete_1"
---| "impact_concrete_2"
---| "impact_concrete_3"
---| "impact_concrete_4"
---| "impact_dirt"
---| "impact_dirt_1"
---| "impact_dirt_2"
---| "impact_flesh"
---| "impact_flesh_1"
---| "impact_flesh_2"
---| "impact_glass"
---| "impact_metal"
---| "impact_metal_1"
---| "impact_metal_2"
---| "impact_metal_3"
---| "impact_wood"
---| "impact_wood_1"
---| "impact_wood_2"
---| "knock_drum"
---| "knock_drum_1"
---| "knock_drum_2"
---| "knock_drum_3"
---| "knock_glass"
---| "knock_glass_1"
---| "knock_glass_2"
---| "knock_glass_3"
---| "knock_paper"
---| "knock_paper_1"
---| "knock_paper_2"
---| "knock_paper_3"
---| "knock_pottery"
---| "knock_pottery_1"
---| "knock_pottery_2"
---| "knock_pottery_3"
---| "knock_soft"
---| "knock_soft_1"
---| "knock_soft_2"
---| "knock_soft_3"
---| "knock_stone"
---| "knock_stone_1"
---| "knock_stone_2"
---| "knock_stone_3"
---| "knock_tin"
---| "knock_tin_1"
---| "knock_tin_2"
---| "knock_tin_3"
---| "knock_wood"
---| "knock_wood_1"
---| "knock_wood_2"
---| "knock_wood_3"
---| "lake"
---| "lake_call"
---| "lake_call_1"
---| "lake_call_2"
---| "lake_call_3"
---| "lake_call_4"
---| "lake_call_5"
---| "lake_call_6"
---| "lamp_breaks"
---| "land"
---| "latch"
---| "lmg_bolt"
---| "lmg_cover_close"
---| "lmg_cover_open"
---| "lmg_dry"
---| "lmg_magazine_in"
---| "lmg_magazine_out"
---| "lmg_shot"
---| "lmg_shot_1"
---| "lmg_shot_2"
---| "lmg_shot_3"
---| "lmg_shot_far"
---| "m16a2_bolt"
---| "m16a2_dry"
---| "m16a2_magazine_in"
---| "m16a2_magazine_out"
---| "m16a2_shot"
---| "m16a2_shot_1"
---| "m16a2_shot_2"
---| "m16a2_shot_3"
---| "m16a2_shot_far"
---| "marked"
---| "menu"
---| "menu_accept"
---| "menu_adjust"
---| "menu_back"
---| "menu_move"
---| "menu_refuse"
---| "mine_place"
---| "motor"
---| "night"
---| "night_call"
---| "night_call_1"
---| "night_call_10"
---| "night_call_2"
---| "night_call_3"
---| "night_call_4"
---| "night_call_5"
---| "night_call_6"
---| "night_call_7"
---| "night_call_8"
---| "night_call_9"
---| "noticed"
---| "objective"
---| "pain"
---| "pain_1"
---| "pain_2"
---| "pain_3"
---| "pain_4"
---| "pain_5"
---| "pain_deep"
---| "pain_deep_1"
---| "pain_deep_2"
---| "pain_deep_3"
---| "pain_deep_4"
---| "pain_deep_5"
---| "pain_gruff"
---| "pain_gruff_1"
---| "pain_gruff_2"
---| "pain_gruff_3"
---| "pain_gruff_4"
---| "pain_gruff_5"
---| "pain_hoarse"
---| "pain_hoarse_1"
---| "pain_hoarse_2"
---| "pain_hoarse_3"
---| "pain_hoarse_4"
---| "pain_hoarse_5"
---| "pain_nasal"
---| "pain_nasal_1"
---| "pain_nasal_2"
---| "pain_nasal_3"
---| "pain_nasal_4"
---| "pain_nasal_5"
---| "pain_young"
---| "pain_young_1"
---| "pain_young_2"
---| "pain_young_3"
---| "pain_young_4"
---| "pain_young_5"
---| "patrol"
---| "patrol_combat"
---| "patrol_tense"
---| "pickup"
---| "pistol_bolt"
---| "pistol_dry"
---| "pistol_magazine_in"
---| "pistol_magazine_out"
---| "pistol_shot"
---| "pistol_shot_1"
---| "pistol_shot_2"
---| "pistol_shot_3"
---| "pistol_shot_far"
---| "pistol_suppressed_bolt"
---| "pistol_suppressed_dry"
---| "pistol_suppressed_magazine_in"
---| "pistol_suppressed_magazine_out"
---| "pistol_suppressed_shot"
---| "pistol_suppressed_shot_1"
---| "pistol_suppressed_shot_2"
---| "pistol_suppressed_shot_3"
---| "plop"
---| "pump"
---| "radio_call"
---| "radio_call_1"
---| "radio_call_2"
---| "radio_call_3"
---| "radio_chatter"
---| "radio_chatter_1"
---| "radio_chatter_2"
---| "radio_chatter_3"
---| "radio_chatter_4"
---| "radio_chatter_5"
---| "radio_chatter_6"
---| "radio_chatter_7"
---| "radio_close"
---| "radio_open"
---| "radio_shout"
---| "radio_shout_1"
---| "radio_shout_2"
---| "radio_shout_3"
---| "radio_shout_4"
---| "radio_static"
---| "rain"
---| "rain_call"
---| "rain_call_1"
---| "rain_call_2"
---| "rain_call_3"
---| "rain_roof"
---| "rattle"
---| "ringing"
---| "rocket_dry"
---| "rocket_flying"
---| "rocket_magazine_in"
---| "rocket_shot"
---| "rocket_shot_far"
---| "roll_drum"
---| "roll_glass"
---| "roll_tin"
---| "roll_wood"
---| "rollers"
---| "room"
---| "room_echo"
---| "rung"
---| "rung_1"
---| "rung_2"
---| "rung_3"
---| "selector"
---| "shatter"
---| "shotgun_bolt"
---| "shotgun_dry"
---| "shotgun_shell"
---| "shotgun_shot"
---| "shotgun_shot_1"
---| "shotgun_shot_2"
---| "shotgun_shot_3"
---| "shotgun_shot_far"
---| "slam"
---| "smoke_hiss"
---| "smoke_pin"
---| "smoke_pop"
---| "sniper_bolt"
---| "sniper_dry"
---| "sniper_magazine_in"
---| "sniper_magazine_out"
---| "sniper_shot"
---| "sniper_shot_1"
---| "sniper_shot_2"
---| "sniper_shot_3"
---| "sniper_shot_far"
---| "splash"
---| "spotted"
---| "steam"
---| "step_concrete"
---| "step_concrete_1"
---| "step_concrete_2"
---| "step_concrete_3"
---| "step_dirt"
---| "step_dirt_1"
---| "step_dirt_2"
---| "step_dirt_3"
---| "step_grass"
---| "step_grass_1"
---| "step_grass_2"
---| "step_grass_3"
---| "step_gravel"
---| "step_gravel_1"
---| "step_gravel_2"
---| "step_gravel_3"
---| "step_metal"
---| "step_metal_1"
---| "step_metal_2"
---| "step_metal_3"
---| "step_water"
---| "step_water_1"
---| "step_water_2"
---| "step_water_3"
---| "step_wood"
---| "step_wood_1"
---| "step_wood_2"
---| "step_wood_3"
---| "sting_lost"
---| "sting_won"
---| "stone_land"
---| "stone_land_1"
---| "stone_land_2"
---| "stone_land_3"
---| "stroke"
---| "stroke_1"
---| "stroke_2"
---| "suspected"
---| "swing"
---| "toll"
---| "torrent"
---| "town"
---| "town_combat"
---| "town_tense"
---| "trap_armed"
---| "trap_tripped"
---| "trickle"
---| "underwater"
---| "uzi_bolt"
---| "uzi_dry"
---| "uzi_magazine_in"
---| "uzi_magazine_out"
---| "uzi_shot"
---| "uzi_shot_1"
---| "uzi_shot_2"
---| "uzi_shot_3"
---| "uzi_shot_far"
---| "valley"
---| "valley_combat"
---| "valley_tense"
---| "whoosh"
---| "wind"
---| "wind_call"
---| "wind_call_1"
---| "wind_call_2"
---| "wind_call_3"
---| "wind_call_4"
---| "works"
---| "works_combat"
---| "works_tense"

---@alias mozu.WeaponName string
---| "ak47"
---| "binoculars"
---| "claymore"
---| "club"
---| "flare"
---| "flashbang"
---| "g36c"
---| "grenade"
---| "lmg"
---| "m16a2"
---| "mine"
---| "pistol"
---| "pistol_suppressed"
---| "rocket"
---| "shotgun"
---| "smoke"
---| "sniper"
---| "stone"
---| "uzi"
