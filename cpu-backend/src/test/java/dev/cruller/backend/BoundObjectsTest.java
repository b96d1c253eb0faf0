package dev.cruller.backend;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.FaultException;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

/** A function that is too long to inline gets a copy for each object that it is passed. */
class BoundObjectsTest {
    private static final int ITEMS = 16;

    private static final String SOURCE = """
            void add(private int *to, int at, int value) { if (value < 0) { %s } to[at] += value; }
            kernel void k(global int *data) {
                int a[2] = {1, 2}, b[3] = {10, 20, 30}, at = data[get_global_id(0)];
                add(b + 1, at, 100);
                add(a, at, 1000);
                data[get_global_id(0)] = a[0] * a[1] + b[0] + b[1] * 2 + b[2] * 3;
            }
            """.formatted("value = value * value ^ at >> value;".repeat(7000));

    @Test
    void eachCopyKeepsToItsOwnObject() {
        try (Harness harness = new Harness(SOURCE, "")) {
            for (CodeKind kind : CodeKind.values()) {
                MemorySegment data = harness.allocate(4L * ITEMS);
                data.setAtIndex(JAVA_INT, 5, 1);
                harness.run("k", Harness.range(ITEMS, ITEMS), kind, data);
                assertEquals(2002 + 10 + 240 + 90, data.getAtIndex(JAVA_INT, 4));
                assertEquals(1002 + 10 + 40 + 390, data.getAtIndex(JAVA_INT, 5));

                data.fill((byte) 0).setAtIndex(JAVA_INT, 3, -1);
                String message = assertThrows(
                                FaultException.class, () -> harness.run("k", Harness.range(ITEMS, ITEMS), kind, data))
                        .getMessage();
                assertTrue(message.contains("'a'"), message);
            }
        }
    }
}
