---------------------------- MODULE RunContracts ----------------------------
\* Runs, breaches, priority and checkpoints, from chapters 6 and 7 and sections 9.2 and 10.3 of the
\* Comprehensive Rules 26.03, and a few operators that go further than TurnContracts does.
\*
\* Steps are rule numbers. Frames, phases, positions and objects are positive numbers, and 0 is none.
\* A run is [id, step, phase, phaseId, attacked, position, redirect, fund, reachedSuccess, successful],
\* read as `step` begins. A row is one server's positions, innermost first, each [id, ice, rezzed].
EXTENDS TurnContracts

RunGreatest(numbers) == CHOOSE n \in numbers : \A m \in numbers : m <= n

-----------------------------------------------------------------------------
\* Positions (6.2).

RowIds(row) == {row[i].id : i \in 1..Len(row)}
RowOccupant(row, position) ==
    IF position \in RowIds(row) THEN (CHOOSE p \in SetupRange(row) : p.id = position).ice ELSE 0
RowRezzed(row, position) == \E p \in SetupRange(row) : p.id = position /\ p.ice # 0 /\ p.rezzed
\* The outermost position with ice among the innermost `count`.
RowOutermost(row, count) ==
    LET occupied == {i \in 1..count : row[i].ice # 0}
    IN IF occupied = {} THEN 0 ELSE row[RunGreatest(occupied)].id
RowNextInward(row, position) ==
    IF position \in RowIds(row)
    THEN RowOutermost(row, (CHOOSE i \in 1..Len(row) : row[i].id = position) - 1)
    ELSE 0

\* 6.2.1. `positions` is every server's, and `protecting` the ice that protects any server.
PositionsValid(positions, protecting) ==
    /\ \A i, j \in 1..Len(positions) :
         i < j => (positions[i].id # positions[j].id /\ (positions[i].ice = 0 \/ positions[i].ice # positions[j].ice))
    /\ protecting = ({p.ice : p \in SetupRange(positions)} \ {0})

\* 6.2.4. Ice that leaves the play area leaves its position behind, empty, and disturbs no other.
PositionOutlastsIce(before, after, ice) ==
    /\ ice \in {p.ice : p \in SetupRange(before)}
    /\ Len(after) = Len(before)
    /\ \A i \in 1..Len(before) :
         after[i].id = before[i].id /\ after[i].ice = (IF before[i].ice = ice THEN 0 ELSE before[i].ice)

\* 6.2.5, 6.2.6. The Runner keeps a position by its identity, whatever becomes of the ice in it or around it.
\* `row` is the attacked server's in `before`, and `rowAfter` in `after`.
\* `newlyAttacked` is the server that an instruction has changed the attack to, if any (6.1.2d).
RunnerPositionStep(before, after, row, rowAfter, encounteredIce, newlyAttacked) ==
    /\ after.position = 0 \/ after.position \in RowIds(rowAfter)
    /\ after.phase = "Success" => after.position = 0
    /\ IF encounteredIce # 0 /\ encounteredIce # RowOccupant(rowAfter, before.position)
          /\ encounteredIce = RowOccupant(rowAfter, after.position)
       THEN before.phase = "Encounter"  \* 6.2.7d.
       ELSE /\ after.attacked = (IF newlyAttacked = "NoValue" THEN before.attacked ELSE newlyAttacked)
            /\ after.position = (CASE before.step = "6.9.1d" -> RowOutermost(row, Len(row))
                                   [] before.step = "6.9.4d" -> RowNextInward(row, before.position)
                                   [] before.step = "6.9.6a" -> 0
                                   [] OTHER -> before.position)

\* 6.9.2a, 6.9.3a, 6.9.4a. The ice approached, encountered or passed is the one in the position now.
RunMeetsOccupant(run, row, verb, ice) ==
    /\ ice # 0 /\ ice = RowOccupant(row, run.position)
    /\ run.phase = (CASE verb = "Approach" -> "Approach" [] verb = "Encounter" -> "Encounter" [] OTHER -> "Movement")
    /\ verb = "Encounter" => RowRezzed(row, run.position)

-----------------------------------------------------------------------------
\* The steps and phases of a run (6.9).

RunSteps ==
    <<"6.9.1a", "6.9.1b", "6.9.1c", "6.9.1d", "6.9.1e", "6.9.1f", "6.9.2a", "6.9.2b", "6.9.2c",
      "6.9.3a", "6.9.3b", "6.9.3c", "6.9.3e", "6.9.4a", "6.9.4b", "6.9.4c", "6.9.4d", "6.9.4e", "6.9.4f",
      "6.9.4g", "6.9.4h", "6.9.5a", "6.9.5b", "6.9.5c", "6.9.6a", "6.9.6b", "6.9.6c", "6.9.6d">>
RunStepIndex(step) == CHOOSE i \in 1..Len(RunSteps) : RunSteps[i] = step
RunPhaseOf(step) ==
    LET i == RunStepIndex(step)
    IN CASE i <= 6 -> "Initiation" [] i \in 7..9 -> "Approach" [] i \in 10..13 -> "Encounter"
         [] i \in 14..21 -> "Movement" [] i \in 22..24 -> "Success" [] OTHER -> "Ends"

\* `row` is the attacked server's as the step begins.
RunNextStep(run, row, subroutineResolved) ==
    CASE run.step = "6.9.1f" -> (IF RowOccupant(row, run.position) # 0 THEN "6.9.2a" ELSE "6.9.4a")
      [] run.step \in {"6.9.2a", "6.9.2b"} /\ RowOccupant(row, run.position) = 0 -> "6.9.4a"  \* 6.2.7a.
      [] run.step = "6.9.2c" -> (IF RowRezzed(row, run.position) THEN "6.9.3a" ELSE "6.9.4a")
      [] run.step = "6.9.3c" -> (IF subroutineResolved THEN "6.9.3c" ELSE "6.9.3e")
      [] run.step = "6.9.4f" -> (IF run.position # 0 THEN "6.9.2a" ELSE "6.9.4g")
      [] OTHER -> RunSteps[RunStepIndex(run.step) + 1]

\* `happened` holds what has happened so far in the run ("Ended", "ServerGone"), in the encounter ("Bypassed",
\* "IceLost") and in the step ("Subroutine"). An encounter that is cut short is still completed.
RunStepAdvance(before, after, row, happened) ==
    LET inEncounter == before.step \in {"6.9.3a", "6.9.3b", "6.9.3c"}
        cutShort == (happened \intersect {"Ended", "Bypassed", "IceLost"}) # {} \/ after.redirect # "NoValue"
        over == (happened \intersect {"Ended", "ServerGone"}) # {} /\ RunPhaseOf(before.step) # "Ends"
    IN /\ after.id = before.id
       /\ after.step = (IF inEncounter /\ cutShort THEN "6.9.3e"
                        ELSE IF over /\ ~inEncounter THEN "6.9.6a"
                        ELSE RunNextStep(before, row, "Subroutine" \in happened))

\* Each occurrence of a phase has an id that none had before, and keeps it to its end.
RunPhaseFresh(before, after, row, usedPhaseIds) ==
    LET opens == \/ before.step \in {"6.9.4a", "6.9.5a"}
                 \/ (before.step = "6.9.2a" /\ RowOccupant(row, before.position) # 0)
        phase == IF after.phase = "Ends" \/ before.step = "6.9.6a" THEN "Ends"
                 ELSE IF after.step = "6.9.3a" THEN "Encounter"
                 ELSE IF opens THEN RunPhaseOf(before.step) ELSE before.phase
    IN /\ after.phase = phase
       /\ IF opens \/ phase # before.phase
          THEN after.phaseId > 0 /\ after.phaseId \notin usedPhaseIds
          ELSE after.phaseId = before.phaseId

\* 6.9.1a-c. `events` are those of step c, and a run's beginning is among them and no earlier.
FormalTraversalBegin6(before, after, announced, badPublicity, usedPhaseIds, earlierEvents, events) ==
    /\ before.step = "6.9.1b" /\ after.step = "6.9.1c" /\ after.id = before.id
    /\ after.phase = "Initiation" /\ after.phaseId > 0 /\ after.phaseId \notin usedPhaseIds
    /\ after.attacked = announced /\ after.fund = badPublicity
    /\ after.position = 0 /\ after.redirect = "NoValue" /\ ~after.reachedSuccess /\ ~after.successful
    /\ earlierEvents = <<>> /\ events = <<[tag |-> "Run", server |-> announced]>>

\* 6.7.2, 6.8.3, 6.8.4. `declared` is what the run was declared to be, in order.
RunOutcomeValid(run, stepsTaken, declared, serverExists) ==
    /\ run.step = "6.9.6d" /\ run.phase = "Ends" /\ run.position = 0 /\ run.fund = 0
    /\ run.reachedSuccess = ("6.9.5a" \in stepsTaken)
    /\ run.successful => run.reachedSuccess
    /\ declared = (IF run.successful THEN <<"Successful">>
                   ELSE IF serverExists /\ ~run.reachedSuccess THEN <<"Unsuccessful">> ELSE <<>>)

-----------------------------------------------------------------------------
\* Moving the Runner (6.1.3d, 6.2.8). The request changes nothing else until the open windows have closed.

RequestTraversalRedirect6(before, after) ==
    /\ before.phase \notin {"Success", "Ends"}  \* 6.2.8c.
    /\ after.redirect # "NoValue"
    /\ after = [before EXCEPT !.redirect = after.redirect]

\* `requestWindows` are the paid ability windows of the run that were open at the request.
\* `landing` is [position, encounter]: the position that the instruction named (6.2.8a), or 0 for the outermost.
CommitTraversalRedirect6(before, after, targetRow, landing, requestWindows, windowsClosedByPassing, openFrames) ==
    LET position == IF landing.position = 0 THEN RowOutermost(targetRow, Len(targetRow))
                    ELSE IF landing.position \in RowIds(targetRow) THEN landing.position ELSE 0
    IN /\ before.redirect # "NoValue"
       /\ requestWindows \subseteq windowsClosedByPassing
       /\ openFrames = {}
       /\ after = [before EXCEPT !.attacked = before.redirect, !.redirect = "NoValue", !.position = position,
                                 !.step = IF position = 0 THEN "6.9.4a"
                                          ELSE IF landing.encounter THEN "6.9.2c" ELSE "6.9.2a"]

\* 9.2.4d, 10.3.6. `before` is the stack as a run, encounter, breach or access begins, with its frame last, and
\* `after` the stack for the checkpoint that follows it.
StructureReturnsToCaller(before, after) ==
    Len(before) > 1 /\ after = SubSeq(before, 1, Len(before) - 1)

-----------------------------------------------------------------------------
\* Breaching and accessing (7). A breach is [server, limit, root, pile, chosen, prohibited], where `pile`
\* is the server's zone, for R&D from the end that is accessed (7.4.7b), and `chosen` includes what the Runner declined (7.4.6a).

BreachStepAdvance(before, after, ended, candidateChosen) ==
    after = (CASE ended -> "7.5.7"
               [] ~ended /\ before = "7.5.1" -> "7.5.2"
               [] ~ended /\ before = "7.5.2" -> "7.5.3"
               [] ~ended /\ before = "7.5.4" -> (IF candidateChosen THEN "7.5.5" ELSE "7.5.7")
               [] OTHER -> "7.5.4")

\* Stealing has a step only when it happens. 7.1.7 and 7.1.8 end an access at once.
\* Only a cost or a prohibition lets an agenda go unstolen (7.2.3, 1.17.3d).
AccessStepAdvance(before, after, movedOrEnded, isAgenda, mayBeHindered) ==
    after \in (IF movedOrEnded \/ before = "7.2.3" THEN {"7.2.4"}
               ELSE IF before = "7.2.1" THEN {"7.2.2"}
               ELSE IF ~isAgenda THEN {"7.2.4"}
               ELSE IF mayBeHindered THEN {"7.2.3", "7.2.4"} ELSE {"7.2.3"})

\* 7.4.1a, 7.4.1d, 7.4.2, 7.4.3.
BreachOpenCandidates(b) ==
    (b.root \union (IF b.server = "archives" THEN SetupRange(b.pile) ELSE {}))
        \ (b.chosen \union b.prohibited)
\* 7.4.1b, 7.4.1c, 7.4.4, 7.4.7.
BreachHiddenCandidates(b) ==
    LET eligible == {i \in 1..Len(b.pile) : b.pile[i] \notin (b.chosen \union b.prohibited)}
    IN IF b.server \notin {"hq", "rd"} \/ b.limit <= 0 THEN {}
       ELSE {b.pile[i] : i \in {j \in eligible : b.server = "hq" \/ (\A k \in eligible : j <= k)}}

\* 7.3.4a. An option is [object, titles]: the object behind it, or 0, and the titles in all that the Runner is
\* told of it. Hidden candidates share one option, which names nothing. Like cards in Archives share one too, so
\* `likeness` maps each open candidate to what the Runner can tell it by.
CandidateOfferValid(b, options, likeness) ==
    LET blind == {i \in 1..Len(options) : options[i].object = 0}
        named == {o.object : o \in SetupRange(options)} \ {0}
    IN /\ Cardinality(blind) = (IF BreachHiddenCandidates(b) = {} THEN 0 ELSE 1)
       /\ \A i \in blind : options[i].titles = {}
       /\ named \subseteq BreachOpenCandidates(b)
       /\ \A c \in BreachOpenCandidates(b) : \E n \in named : likeness[n] = likeness[c]

\* 7.3.5a. `limit` is the random access limit once it is fixed.
BreachLimitFixed(server, limit, abilityResolved) == (server \in {"hq", "rd"} /\ ~abilityResolved) => limit = 1

\* 7.3.4, 7.3.5, 7.4.3. `named` is the object behind the Runner's option, or 0, and `accessed` the one then accessed.
CandidateChosen(before, after, named, accessed) ==
    \E c \in (BreachOpenCandidates(before) \union BreachHiddenCandidates(before)) :
        /\ c = accessed /\ (IF named = 0 THEN c \in BreachHiddenCandidates(before) ELSE c = named)
        /\ after = [before EXCEPT !.chosen = before.chosen \union {c},
                                  !.limit = IF c \in BreachOpenCandidates(before) THEN before.limit ELSE before.limit - 1]

\* 7.3.4.
BreachExhausted(b) == BreachOpenCandidates(b) = {} /\ BreachHiddenCandidates(b) = {}

\* 1.21.6, 7.1.2. Leave to look is given for an object, and does not pass to the one that its card becomes.
\* A sighting is [object, faceup, seen], where `seen` is whether the holder of the grant can see the card.
LookEndsWithObject(before, after) ==
    before.seen /\ after.object # before.object /\ after.seen = after.faceup

\* 7.3.1a. Nor does it outlast the breach or ability that gave it, unless another has given it too.
LookEndsWithFrame(before, after, grantedElsewhere) ==
    before.seen /\ after.object = before.object /\ after.seen = (after.faceup \/ grantedElsewhere)

-----------------------------------------------------------------------------
\* Priority (9.2). A history is a window's decisions in order, each [player, passed].

\* 9.2.4c, 9.2.7a, 9.2.9c. The window closes with the first pass that answers a pass, and no sooner.
PriorityExchanged(active, history) ==
    LET answersPass(i) == i > 1 /\ history[i].passed /\ history[IF i > 1 THEN i - 1 ELSE 1].passed
    IN /\ Len(history) >= 2 /\ history[1].player = active
       /\ \A i \in 1..(Len(history) - 1) :
            /\ ~answersPass(i)
            /\ history[i + 1].player =
                 (IF history[i].passed THEN TurnOtherPlayer5(history[i].player) ELSE history[i].player)
       /\ answersPass(Len(history))

\* 9.2.8b. A player with nothing pending passes unasked. Priority never comes back.
ReactionWindowPriority(active, history) ==
    \A i, j \in 1..Len(history) :
        i < j => (history[j].player # active \/ history[i].player = active)
                 /\ (history[i].passed => history[j].player # history[i].player)

\* 9.2.8b, 9.2.8e. `pending` is the window's, each [controller, mandatory].
ReactionOfferValid(active, player, pending, mayPass) ==
    /\ \E p \in pending : p.controller = player
    /\ mayPass = (\A p \in pending : p.controller = player => ~p.mandatory)
    /\ player # active => (\A p \in pending : p.controller = active => ~p.mandatory)

\* 9.2.4b, 9.2.6a, 9.2.7b-e, 9.2.10a. `step` is the one that the window belongs to.
PriorityOptionsValid(window, step, active, player, options) ==
    CASE window = "Action" -> (step \in {"5.6.2b", "5.7.1f"} /\ player = active /\ options = {"Action"})
      [] window = "MidAccess" -> (step = "7.2.2" /\ player = "SideB"
                                  /\ options \subseteq {"Pass", "MidAccessAbility", "Steal"})
      [] OTHER ->
           /\ "Pass" \in options
           /\ options \subseteq {"Pass", "PaidAbility", "Rez", "RezIce", "Score"}
           /\ player = "SideB" => options \subseteq {"Pass", "PaidAbility"}
           /\ "Rez" \in options => step \notin {"6.9.3b", "6.9.4b"}
           /\ "RezIce" \in options => step = "6.9.2b"
           /\ "Score" \in options => step \in {"5.6.1b", "5.6.2a"}

\* 9.2.4e, 10.3.3. `since` is the latest checkpoint and what has followed it: each "Change" to the game, and each
\* "Priority" in this window.
CheckpointPrecedesPriority(since) == since = <<"Checkpoint">>

-----------------------------------------------------------------------------
\* Checkpoints (10.3).

CheckpointSteps ==
    <<"10.3.1a", "10.3.1b", "10.3.1c", "10.3.1d", "10.3.1e", "10.3.1f", "10.3.1g", "10.3.1h", "10.3.1i",
      "10.3.1j", "10.3.1k", "10.3.1l", "10.3.2">>
CheckpointStepIndex(step) == CHOOSE i \in 1..Len(CheckpointSteps) : CheckpointSteps[i] = step

\* A step with nothing to do may be left out, and CheckpointSettled says what that must not leave undone.
\* Step g repeats. Step j asks once for each card, and what precedes it then has nothing to do.
CheckpointStepsInOrder(steps, markedPending) ==
    /\ Len(steps) > 0 /\ steps[1] = "10.3.1a"
    /\ \A i \in 1..(Len(steps) - 1) :
         \/ CheckpointStepIndex(steps[i]) < CheckpointStepIndex(steps[i + 1])
         \/ (steps[i] = "10.3.1g" /\ steps[i + 1] = "10.3.1g")
         \/ (steps[i] = "10.3.1j" /\ steps[i + 1] = "10.3.1h")
    /\ markedPending = (steps[Len(steps)] = "10.3.2")

\* 10.3.1e, for 1.20.3, 3.6.5b, 4.6.6e, 4.6.8f and a card's own text (8.5.12).
CheckpointRestrictionsMet(cards, memoryLimit, remotes, remoteLimits) ==
    LET inRoots == {c \in cards : c.inRoot}
        sole(c) == c.kind \in {"Objective", "Facility"}
    IN /\ \A c \in cards : c.allowedByText
       /\ SumMap([c \in {p \in cards : p.memory # 0} |-> c.memory]) <= MaxOf(0, memoryLimit)
       /\ \A limit \in remoteLimits : Cardinality(remotes \intersect {c.server : c \in cards}) <= limit
       /\ \A a, b \in inRoots :
            (a.id # b.id /\ a.server = b.server) => ~((sole(a) /\ sole(b)) \/ (a.region /\ b.region))

\* 10.3.1c to i. `cards` are those in the play area and the score areas, each [id, title, kind, unique, console,
\* region, active, host, server, inRoot, memory, allowedByText], and `positions` are each [id, ice, server].
CheckpointSettled(points, pointsToWin, cards, memoryLimit, remotes, remoteLimits, positions, runnerPosition,
                  installDestinations) ==
    LET ids == {c.id : c \in cards}
        limited == {c \in cards : c.active /\ (c.unique \/ c.console)}
    IN /\ \A p \in DOMAIN points : points[p] < pointsToWin
       /\ \A a, b \in limited : a.id # b.id => ~((a.unique /\ a.title = b.title) \/ (a.console /\ b.console))
       /\ CheckpointRestrictionsMet(cards, memoryLimit, remotes, remoteLimits)
       /\ \A c \in cards : c.host = 0 \/ c.host \in ids
       /\ remotes \subseteq ({c.server : c \in cards} \union installDestinations)
       /\ \A p \in SetupRange(positions) : p.ice # 0 \/ p.id = runnerPosition \/ p.server \in installDestinations

-----------------------------------------------------------------------------
\* Actions and clicks.

\* 5.2.6, 5.2.7. A basic action costs what BasicAction5 says, and has that one effect.
BasicActionPerformed(player, id, clicks, credits, effects) ==
    LET action == BasicAction5(player, id)
    IN /\ clicks = action.actionPoints /\ credits = action.resourceUnits
       /\ effects = <<[effect |-> action.effect, quantity |-> action.quantity]>>

\* 5.2.5. Each of a turn's actions comes with the number of times that it has now been taken.
ActionRepeatsCounted(actions) ==
    LET keys == [i \in 1..Len(actions) |-> IF actions[i].basic
                                           THEN BasicActionKey5(actions[i].player, actions[i].id)
                                           ELSE CardActionKey5(actions[i].source, actions[i].id)]
    IN /\ \A i \in 1..Len(actions) : actions[i].repeats = Cardinality({j \in 1..i : keys[j] = keys[i]})
       /\ AllSameActions5(keys) = (actions[Len(actions)].repeats = Len(actions))
       /\ AllDifferentActions5(keys) = (\A i \in 1..Len(actions) : actions[i].repeats = 1)

\* 1.18.3, where BasicCardTarget5 takes any installed card.
AdvanceTargetAllowed(card) ==
    card.deployed /\ card.side = "SideA" /\ (card.kind = "Objective" \/ card.saysAdvanceable)

\* 1.11.2, 1.11.3a, where GainAllottedActionPoints5 takes a negative allotment and a negative total.
AllottedClicksGained(before, after, player, allotment) ==
    /\ \A p \in DOMAIN before : before[p] >= 0
    /\ after = [before EXCEPT ![player] = before[player] + (IF allotment > 0 THEN allotment ELSE 0)]
=============================================================================
