package dev.cruller.backend.dispatch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

/** The budget for vector code, on made-up times. */
class JitBudgetTest {
    private static final double COST = 200e6;

    private final JitBudget budget = new JitBudget();

    @Test
    void kernelsThatAllAskGetAFixedShareOfTheirTime() {
        int granted = 0;
        for (int millisecond = 0; millisecond < 20_000; millisecond++) {
            budget.earn(1_000_000);
            granted += budget.grant(COST, COST) ? 1 : 0;
        }
        assertEquals(0.15 * 20e9, granted * COST, 2 * COST);
    }

    @Test
    void theKernelThatHasRunLongestForItsCostComesFirst() {
        assertTrue(budget.grant(COST, COST));
        budget.earn(980_000_000);
        assertFalse(budget.grant(9 * COST, COST));
        budget.earn(50_000_000);
        assertFalse(budget.grant(2 * COST, COST));
        assertTrue(budget.grant(9 * COST, COST));
    }
}
