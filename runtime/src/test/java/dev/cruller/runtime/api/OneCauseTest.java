package dev.cruller.runtime.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.runtime.ClException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What one mistake explains is one finding. */
class OneCauseTest extends CheckedRig {
    @Test
    void anUnsetIndexIsNotAlsoOutOfBounds() {
        String source = "kernel void k(global int *a, global int *index) { a[index[get_global_id(0)]] = 1; }";
        assertThrows(ClException.class, () -> await(launch(source, filled(0), rig.buffer(0, 64))));
        assertOnly(Check.UNSET, "makes an address from an unset value");
    }

    @Test
    void generatedProgramsThatDifferInNumbersShareTheirFindings() {
        for (String index : List.of("1", "12", "1 + 1")) {
            await(launch(
                    "kernel void k(global int *a) { a[" + index + "] = get_global_id(0); }\n"
                            + ";".repeat(index.length()),
                    filled(0)));
        }
        assertEquals(
                List.of(Check.RACES, Check.RACES),
                rig.context.observer().findings().stream().map(Finding::check).toList());
    }
}
