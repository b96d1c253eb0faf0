package dev.cruller.junit;

import dev.cruller.runtime.settings.Setting;
import dev.cruller.runtime.settings.SettingValues;
import java.lang.reflect.Executable;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** The switch that leaves the bindings on the machine's own driver, for a runner that has a GPU. */
final class RealDevice {
    static final String NEEDS_CRULLER = "cruller.real-device is on, and this test needs Cruller's own API";

    private RealDevice() {}

    static boolean isOn() {
        return SettingValues.ofEnvironment(Setting.REAL_DEVICE);
    }

    /** Skips what would need one of Cruller's objects as a parameter. */
    static ConditionEvaluationResult evaluate(ExtensionContext context) {
        Optional<Class<?>> needed = isOn()
                ? Stream.concat(
                                context.getTestMethod().stream(),
                                context.getTestClass().stream().flatMap(RealDevice::aroundTests))
                        .flatMap(code -> Stream.of(code.getParameterTypes()))
                        .filter(Fixture.TYPES::contains)
                        .findFirst()
                : Optional.empty();
        return needed.map(type -> ConditionEvaluationResult.disabled(NEEDS_CRULLER + ": it takes a " + type.getName()))
                .orElse(ConditionEvaluationResult.enabled(null));
    }

    private static Stream<Executable> aroundTests(Class<?> type) {
        return Stream.concat(
                Stream.of(type.getDeclaredConstructors()),
                Stream.of(BeforeAll.class, BeforeEach.class, AfterEach.class, AfterAll.class)
                        .flatMap(phase ->
                                AnnotationSupport.findAnnotatedMethods(type, phase, HierarchyTraversalMode.TOP_DOWN)
                                        .stream()));
    }
}
