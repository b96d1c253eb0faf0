package dev.cruller.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.opentest4j.TestAbortedException;

/** Runs a class of tests, some of which are meant to fail, and keeps their failures by name. */
final class Outcomes implements TestExecutionListener {
    /** A sample is disabled, so that only this runs it. */
    static final String SAMPLE = "a sample that another test runs";

    private final Map<String, Throwable> failures = new ConcurrentHashMap<>();
    private final Map<String, String> skipped = new ConcurrentHashMap<>();
    private final AtomicInteger tests = new AtomicInteger();

    static Outcomes of(Class<?> sample) {
        return of(sample, Map.of());
    }

    static Outcomes of(Class<?> sample, Map<String, String> configuration) {
        Outcomes outcomes = new Outcomes();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(sample))
                                .filters(EngineFilter.includeEngines("junit-jupiter"))
                                .configurationParameter("junit.jupiter.conditions.deactivate", "*DisabledCondition")
                                .configurationParameters(configuration)
                                .build(),
                        outcomes);
        return outcomes;
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        tests.addAndGet(test.isTest() ? 1 : 0);
        result.getThrowable().ifPresent(failure -> failures.put(nameOf(test), failure));
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        skipped.put(nameOf(test), reason);
    }

    private static String nameOf(TestIdentifier test) {
        return test.getDisplayName().replaceFirst("\\(.*|^.*\\$", "");
    }

    /** A line for each test or class that did not pass, by name. */
    List<String> summary() {
        Map<String, String> lines = new TreeMap<>();
        skipped.forEach((name, reason) -> lines.put(name, name + " is skipped: " + reason));
        failures.forEach((name, failure) -> lines.put(
                name,
                name
                        + (failure instanceof TestAbortedException ? " is skipped: " : " fails: ")
                        + String.valueOf(failure.getMessage()).replace('\n', ' ')));
        return List.copyOf(lines.values());
    }

    void assertFailed(int testsRun, String... names) {
        assertEquals(Set.of(names), failures.keySet(), failures::toString);
        assertEquals(testsRun, tests.get());
    }

    /** The failure of a test or a class, whose message must have some parts. */
    Throwable failure(String name, String... parts) {
        Throwable failure = failures.get(name);
        assertNotNull(failure, name);
        for (String part : List.of(parts)) {
            assertTrue(failure.getMessage().contains(part), failure::getMessage);
        }
        return failure;
    }
}
