package dev.cruller.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cruller.Context;
import dev.cruller.junit.bindings.Host;
import dev.cruller.junit.bindings.OnAparapi;
import dev.cruller.junit.bindings.OnJavaCpp;
import dev.cruller.junit.bindings.OnJocl;
import dev.cruller.junit.bindings.OnLwjgl;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.platform.launcher.core.LauncherFactory;

/** A user's test classes, which {@link BindingsTest} runs in a JVM of their own. They print what they see. */
final class BindingSamples {
    private static final Map<String, Supplier<Host>> HOSTS =
            Map.of("jocl", OnJocl::new, "aparapi", OnAparapi::new, "javacpp", OnJavaCpp::new, "lwjgl", OnLwjgl::new);

    private static final Map<String, String> PARALLEL = Map.of(
            "junit.jupiter.execution.parallel.enabled", "true",
            "junit.jupiter.execution.parallel.config.strategy", "fixed",
            "junit.jupiter.execution.parallel.config.fixed.parallelism", "2");

    private static String binding;
    private static Host host;

    private BindingSamples() {}

    private static void tell(Object text) {
        System.out.println(binding + " " + text);
    }

    private static void findAndRun() {
        String platform = host.findDevice();
        tell("finds '" + platform + "'");
        if (!platform.isEmpty()) {
            assertEquals(63 * 63, host.run("squares"));
        }
    }

    @Disabled(Outcomes.SAMPLE)
    static class Plain {
        @Test
        void works() {
            findAndRun();
        }
    }

    @Disabled(Outcomes.SAMPLE)
    @CrullerTest
    @TestMethodOrder(MethodOrderer.MethodName.class)
    static class Checked {
        @Test
        void isCorrect() {
            findAndRun();
        }

        @Test
        @CrullerTest(settings = "device-profile=mobile-gpu")
        void keepsItsDeviceUnderAProfile() {
            tell("has groups of " + host.largestGroup());
            assertEquals(63 * 63, host.run("squares"));
        }

        @Test
        void races() {
            host.findDevice();
            host.run("races");
        }
    }

    @Disabled(Outcomes.SAMPLE)
    @CrullerTest
    static class Finds {
        @Test
        void works() {
            findAndRun();
        }
    }

    /** Its other test uses Cruller, so the class as a whole looks sound. */
    @Disabled(Outcomes.SAMPLE)
    @CrullerTest
    static class KeepsTheDevice {
        @Test
        void kept() {
            host.run("races");
        }

        @Test
        void takesAContext(Context context) {}

        @Test
        void makesAContext() {
            Context.create().close();
        }
    }

    @Disabled(Outcomes.SAMPLE)
    static class PlainOnTheKeptDevice {
        @Test
        void works() {
            assertEquals(63 * 63, host.run("squares"));
        }
    }

    @Disabled(Outcomes.SAMPLE)
    @CrullerTest
    static class FallsBack {
        @Test
        void toJava() {
            new OnAparapi.Untranslatable().execute(Host.ITEMS).dispose();
        }
    }

    @Disabled(Outcomes.SAMPLE)
    @Execution(ExecutionMode.CONCURRENT)
    static class SideBySide {
        private static final CyclicBarrier BOTH = new CyclicBarrier(2);

        private static void assertFinds(String platform) throws Exception {
            Host own = HOSTS.get(binding).get();
            BOTH.await(1, TimeUnit.MINUTES);
            assertEquals(platform, own.findDevice());
            assertEquals(63 * 63, own.run("squares"));
            BOTH.await(1, TimeUnit.MINUTES);
        }

        @Test
        @CrullerTest
        void checked() throws Exception {
            assertFinds("Cruller");
        }

        @Test
        void plain() throws Exception {
            assertFinds("Portable Computing Language");
        }
    }

    /** Each argument is a binding to go on with, or a sample to run. */
    public static void main(String[] arguments) throws ClassNotFoundException {
        LauncherFactory.openSession().close();
        for (String argument : List.of(arguments)) {
            if (HOSTS.containsKey(argument)) {
                binding = argument;
                host = HOSTS.get(argument).get();
            } else {
                Outcomes.of(
                                Class.forName(BindingSamples.class.getName() + "$" + argument),
                                argument.equals("SideBySide") ? PARALLEL : Map.of())
                        .summary()
                        .forEach(BindingSamples::tell);
            }
        }
    }
}
