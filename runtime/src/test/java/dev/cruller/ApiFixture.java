package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.function.Executable;

/** A context for each test, and a check that closing it frees all that the test made. */
@Timeout(120)
abstract class ApiFixture {
    final Device device = Device.cpu(Settings.defaults().threads(4));
    private final int objectsAtStart = device.unwrap().platform().liveObjects();
    final Context context = Context.create(device);

    @AfterEach
    void closeAndCheckForLeaks() throws InterruptedException {
        context.close();
        // A worker may drop its hold on the last command just after it has woken the waiter.
        for (int tries = 0; tries < 1000 && device.unwrap().platform().liveObjects() != objectsAtStart; tries++) {
            Thread.sleep(10);
        }
        assertEquals(objectsAtStart, device.unwrap().platform().liveObjects());
    }

    /** The kernel {@code k} of a source. */
    final Kernel kernel(String source) {
        return context.build(source, "-cl-std=CL3.0").kernel("k");
    }

    static void assertRefused(String codeName, String cause, Executable call) {
        OpenClException refusal = assertThrows(OpenClException.class, call);
        assertContains(refusal.rule(), cause);
        assertEquals(codeName, refusal.codeName());
    }

    static void assertContains(@Nullable String text, String part) {
        assertTrue(text != null && text.contains(part), () -> "expected '" + part + "' in: " + text);
    }
}
