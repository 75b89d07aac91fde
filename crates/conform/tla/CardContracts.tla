----------------------------- MODULE CardContracts -----------------------------
\* Rulebound's own definitions of what TypeContracts takes for granted, from chapters 1, 2 and 9 of the rules.
EXTENDS Integers, Sequences, FiniteSets

\* 1.6.1
SetupPlayers == {"SideA", "SideB"}

\* 4.5
SetupObjectiveZones == {"SideAObjectiveCompletion", "SideBObjectiveCompletion"}

SetupRange(sequence) == {sequence[i] : i \in 1..Len(sequence)}

MinOf(a, b) == IF a < b THEN a ELSE b

MaxOf(a, b) == IF a > b THEN a ELSE b

RECURSIVE SumOver(_, _)
SumOver(f, keys) ==
    IF keys = {} THEN 0
    ELSE LET key == CHOOSE k \in keys : TRUE IN f[key] + SumOver(f, keys \ {key})

SumMap(f) == SumOver(f, DOMAIN f)

\* 1.8.3, 1.8.4
DefaultActive(o, gameStarted, cardData) ==
    /\ gameStarted
    /\ CASE o.form = "Counter" -> o.deployed
         [] o.kind = "Profile" -> o.zone = "Play" /\ o.area = "Profile"
         [] o.kind = "Objective" -> o.zone = "SideAObjectiveCompletion"
         [] o.kind \in {"Plan", "Action"} -> o.zone = "Play" /\ o.area = "Played" /\ o.face = "Up"
         [] OTHER -> /\ o.zone = "Play" /\ o.deployed
                     /\ IF cardData[o.card].side = "SideA" THEN o.activated ELSE o.face = "Up"

\* 9.1.7, 9.1.8
TextAbilityActive(present, cardActive, exceptionApplies) == present /\ (cardActive \/ exceptionApplies)

\* 1.16.6, 8.5.11a
InherentDeployCost(c, otherIce) ==
    CASE c.kind = "Barrier" -> [applicable |-> TRUE, exists |-> TRUE, amount |-> otherIce]
      [] c.kind \in {"Equipment", "Technique", "Support"} ->
            [applicable |-> TRUE, exists |-> TRUE, amount |-> c.deployCost]
      [] OTHER -> [applicable |-> c.kind \in {"Objective", "Facility", "Attachment"}, exists |-> FALSE, amount |-> 0]

\* 1.16.7, 8.6.2
InherentPlayCost(c) ==
    IF c.kind \in {"Plan", "Action"} THEN [applicable |-> TRUE, exists |-> TRUE, amount |-> c.playCost]
    ELSE [applicable |-> FALSE, exists |-> FALSE, amount |-> 0]

\* 1.16.2a
ModifiedCost(base, increases, reductions) == MaxOf(0, base + increases - reductions)

\* 2.3, 1.16.2c, 1.16.2d: X is 0 unless the cost is being paid.
CardResourceUnitCost(c, purpose, otherIce, beingPaid, x) ==
    LET chosen == IF beingPaid THEN x ELSE 0
    IN IF purpose = "Deploy" THEN InherentDeployCost([c EXCEPT !.deployCost = IF c.deployX THEN chosen ELSE @], otherIce)
       ELSE InherentPlayCost([c EXCEPT !.playCost = IF c.playX THEN chosen ELSE @])

\* 2.1.1
CanonicalName(c) == <<c.name>>

\* 2.4.1
ProgressMetadataValid(c) == c.progress.exists = (c.kind = "Objective")

\* 2.5.1
ObjectivePointsMetadataValid(c) == c.objectivePoints.exists = (c.kind = "Objective")

\* 2.7.1, 2.7.2
StrengthMetadataValid(c) ==
    /\ c.kind = "Barrier" => c.strength.exists
    /\ c.strength.exists => (c.kind = "Barrier" \/ "SchemaAtom086" \in c.printedSubtypes)

\* 3.9.5g
StrengthThresholdMet(breakerStrength, iceStrength) == breakerStrength >= iceStrength

\* A printed number, or x if it is printed as X.
ResolvedPart(part, x) ==
    [exists |-> part.exists, amount |-> IF "isX" \in DOMAIN part THEN x ELSE part.amount]

\* 2.8.1
CapacityCostPart(c, x) ==
    IF c.kind = "Technique" THEN ResolvedPart(c.capacity, x) ELSE [exists |-> FALSE, amount |-> 0]

\* 2.9.1, 3.1.3
BaseLinkMetadataValid(c) == c.baseLink.exists => (c.kind = "Profile" /\ c.side = "SideB")

\* 2.11.1, 3.1.1a
MinimumDeckMetadataValid(c) == c.minimumDeck.exists = (c.kind = "Profile" /\ c.front)

MinimumDeckPart(c, x) == ResolvedPart(c.minimumDeck, x)

\* 2.12.1, 3.1.1a
ImportCostLimitMetadataValid(c) == c.importCostLimit.exists => (c.kind = "Profile" /\ c.front)

ImportCostLimitPart(c, x) == ResolvedPart(c.importCostLimit, x)

\* 2.16.1a
SubtypeFlagsConsistent(c) == c.printedBarrierResponseCard = ("SchemaAtom086" \in c.printedSubtypes)
=============================================================================
