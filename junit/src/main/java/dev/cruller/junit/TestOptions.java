package dev.cruller.junit;

import dev.cruller.Settings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * What the annotations around a test say together. An inner one takes what it leaves out from the outer ones.
 *
 * @param neighbour the class beside which the sources lie
 * @param settings those of the outermost annotation first
 */
record TestOptions(List<String> sources, Class<?> neighbour, String buildOptions, String check, List<String> settings) {
    /** What an element of the annotation is when it is left out. */
    static final String INHERITED = "(inherited)";

    private static final TestOptions DEFAULTS = new TestOptions(List.of(), Object.class, "", "all", List.of());

    static TestOptions of(ExtensionContext context) {
        TestOptions outer = context.getParent().map(TestOptions::of).orElse(DEFAULTS);
        return AnnotationSupport.findAnnotation(context.getElement(), CrullerTest.class)
                .map(annotation -> outer.with(annotation, context.getRequiredTestClass()))
                .orElse(outer);
    }

    private TestOptions with(CrullerTest annotation, Class<?> testClass) {
        boolean namesSources = annotation.value().length > 0;
        boolean namesChecks = !annotation.check().equals(INHERITED);
        List<String> allSettings = new ArrayList<>(settings);
        allSettings.removeIf(setting -> namesChecks && setting.matches("\\s*check\\s*=.*"));
        allSettings.addAll(List.of(annotation.settings()));
        return new TestOptions(
                namesSources ? List.of(annotation.value()) : sources,
                namesSources ? testClass : neighbour,
                annotation.options().equals(INHERITED) ? buildOptions : annotation.options(),
                namesChecks ? annotation.check() : check,
                allSettings);
    }

    /** Over those of the properties and variables. */
    Settings allSettings() {
        Settings all = Settings.fromEnvironment().with("check", check);
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw new ExtensionConfigurationException(
                        "@CrullerTest takes a setting as name=value, not '" + setting + "'");
            }
            all = all.with(parts[0].strip(), parts[1]);
        }
        return all;
    }
}
