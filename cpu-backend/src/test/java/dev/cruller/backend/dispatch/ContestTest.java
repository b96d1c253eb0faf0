package dev.cruller.backend.dispatch;

import static dev.cruller.backend.launch.CodeKind.SCALAR;
import static dev.cruller.backend.launch.CodeKind.VECTOR;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.CodeKind;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The contest between scalar and vector code, on made-up times. */
class ContestTest {
    private static final long RANGE = 100_000;

    private final Contest contest = new Contest(500e6);

    @Test
    void noTrialStartsBeforeTheLeaderHasATimeOrBesideAnother() {
        assertEquals(SCALAR, contest.leader());
        assertFalse(contest.startTrial(0));
        contest.record(SCALAR, RANGE, 10, 0);
        assertTrue(contest.startTrial(0));
        assertFalse(contest.startTrial(0));
        contest.endTrial();
        assertTrue(contest.startTrial(0));
    }

    @Test
    void sixWinsChangeTheLeadInEitherDirection() {
        for (CodeKind challenger : List.of(VECTOR, SCALAR)) {
            for (int win = 0; win < 6; win++) {
                assertNotEquals(challenger, contest.leader());
                contest.record(challenger, RANGE, 5, 20);
            }
            assertEquals(challenger, contest.leader());
            assertEquals(4, contest.slowdown());
        }
    }

    @Test
    void narrowOrOccasionalWinsChangeNothing() {
        for (int trial = 0; trial < 100; trial++) {
            contest.record(VECTOR, RANGE, 99, 100);
        }
        for (int trial = 0; trial < 100; trial++) {
            contest.record(VECTOR, RANGE, trial % 2 == 0 ? 50 : 200, 100);
        }
        assertEquals(SCALAR, contest.leader());
    }

    @Test
    void aTrialIsComparedWithItsNeighbourAndNotWithCostlierTiles() {
        contest.record(SCALAR, RANGE, 1000, 0);
        for (int trial = 0; trial < 10; trial++) {
            contest.record(VECTOR, RANGE, 20, 10);
        }
        assertEquals(SCALAR, contest.leader());
        assertEquals(2, contest.slowdown());
    }

    @Test
    void aSlowLoserGetsAShrinkingShareOfTheTime() {
        double firstSecond = shareOfTrials(50, 1);
        assertTrue(firstSecond > 0.3 && firstSecond < 0.46, "share " + firstSecond);
        double later = shareOfTrials(50, 100);
        assertTrue(later > 0.01 && later < 0.1, "share " + later);
    }

    @Test
    void aLoserThatIsCompiledAlreadyIsHardlyTriedAgain() {
        double share = shareOfTrials(2, 10);
        assertTrue(share < 0.01, "share " + share);
    }

    @Test
    void aTrialThatWouldStallItsLaunchWaitsUntilItIsPaidFor() {
        contest.record(SCALAR, 10_000_000, 10, 0);
        assertFalse(contest.startTrial(50e6));
        contest.record(SCALAR, 200_000_000, 10, 0);
        assertTrue(contest.startTrial(50e6));
    }

    @Test
    void leadingIsNotYetRepaying() {
        for (int win = 0; win < 6; win++) {
            contest.record(VECTOR, RANGE, 10, 30);
        }
        contest.record(VECTOR, 200_000_000, 10, 0);
        assertFalse(contest.hasSaved(500e6));
        contest.record(VECTOR, 100_000_000, 10, 0);
        assertTrue(contest.hasSaved(500e6));
    }

    private double shareOfTrials(double slowdown, int seconds) {
        long ranges = seconds * 1_000_000_000L / RANGE;
        long trials = 0;
        for (long range = 0; range < ranges; range++) {
            if (contest.startTrial(0)) {
                contest.record(VECTOR, RANGE, slowdown, 1);
                contest.endTrial();
                trials++;
            } else {
                contest.record(SCALAR, RANGE, 1, 0);
            }
        }
        return (double) trials / ranges;
    }
}
