package dev.cruller.backend;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.cruller.backend.launch.CodeKind;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.NoCodeException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

/** The back end as it is in a JVM that was started without the Vector API. */
class NoVectorApiTest {
    /** Loads the back end again, and hides the Vector API from it. */
    private static final class Hiding extends ClassLoader {
        Hiding() {
            super(NoVectorApiTest.class.getClassLoader());
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("jdk.incubator.") || name.startsWith("jdk.internal.module.")) {
                throw new ClassNotFoundException(name);
            }
            if (!name.startsWith("dev.cruller.backend.") || findLoadedClass(name) != null) {
                return super.loadClass(name, resolve);
            }
            try (var file = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }

    /** Runs in the loader that hides. */
    public static final class Launches implements Runnable {
        @Override
        public void run() {
            try (Harness harness = new Harness("k.cl", "kernel void k(global int *n) { n[0]++; }", "", 256)) {
                MemorySegment count = harness.allocate(4);
                NdRange one = Harness.range(1, 1);
                String message = assertThrows(
                                NoCodeException.class, () -> harness.run("k", one, CodeKind.VECTOR, count))
                        .getMessage();
                assertTrue(message.contains("code=vector") && message.contains("--add-modules"), message);
                harness.run("k", one, null, count);
                assertEquals(1, count.get(JAVA_INT, 0));
            }
        }
    }

    @Test
    void askingForVectorCodeIsAnErrorAndOtherLaunchesRun() throws ReflectiveOperationException {
        Class<?> launches = new Hiding().loadClass(Launches.class.getName());
        ((Runnable) launches.getConstructor().newInstance()).run();
    }
}
