package dev.cruller.junit;

import dev.cruller.Context;
import dev.cruller.Finding;
import dev.cruller.Inspection;
import dev.cruller.Kernel;
import dev.cruller.OpenClException;
import dev.cruller.Program;
import dev.cruller.Queue;
import dev.cruller.Settings;
import dev.cruller.Source;
import dev.cruller.lwjgl.CrullerLwjgl;
import java.lang.reflect.Parameter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ParameterResolutionException;

/** The inspection of one test or class, with the objects that were made for its parameters. */
final class Fixture {
    static final Set<Class<?>> TYPES =
            Set.of(Context.class, Queue.class, Program.class, Kernel.class, Inspection.class);

    private final CrullerTest annotation;
    private final Class<?> testClass;
    private final Settings settings;
    private final Inspection inspection;
    private final Set<String> told = new HashSet<>();
    private boolean hasFailed;
    private @Nullable Context context;
    private @Nullable Program program;

    Fixture(@Nullable Fixture outer, CrullerTest annotation, Class<?> testClass) {
        this.annotation = annotation;
        this.testClass = testClass;
        this.settings = settingsOf(annotation);
        if (testClass.getResource("/org/lwjgl/opencl/CL.class") != null) {
            CrullerLwjgl.install();
        }
        this.inspection = outer == null ? Inspection.start(settings) : outer.inspection.startNested(settings);
    }

    private static Settings settingsOf(CrullerTest annotation) {
        Settings settings = Settings.fromEnvironment().with("check", annotation.check());
        for (String setting : annotation.settings()) {
            String[] parts = setting.split("=", 2);
            if (parts.length < 2) {
                throw new ExtensionConfigurationException(
                        "@CrullerTest takes a setting as name=value, not '" + setting + "'");
            }
            settings = settings.with(parts[0].strip(), parts[1]);
        }
        return settings;
    }

    Inspection inspection() {
        return inspection;
    }

    synchronized Object valueFor(Parameter parameter) {
        Class<?> type = parameter.getType();
        if (type == Context.class) {
            return context();
        } else if (type == Queue.class) {
            return context().queue();
        } else if (type == Program.class) {
            return program();
        }
        return type == Kernel.class ? kernel(parameter) : inspection;
    }

    /** Stops the kernels of a method that threw, and gives its failure back unless an error, the likely cause, is thrown. */
    synchronized Throwable failed(Throwable failure) {
        hasFailed = true;
        inspection.cancel();
        throwErrors(failure);
        return failure;
    }

    /** Frees what was made, prints the warnings, and fails on the errors. */
    synchronized void finish() {
        OpenClException unheard = null;
        try (inspection) {
            if (context != null) {
                context.close();
            }
        } catch (OpenClException e) {
            unheard = e;
        }
        throwErrors(null);
        if (unheard != null && !hasFailed) {
            throw unheard;
        }
    }

    /** Throws the errors that have not been told yet. If there are none, it prints the warnings. */
    private void throwErrors(@Nullable Throwable cause) {
        List<Finding> findings = inspection.findings().stream()
                .filter(finding -> told.add(finding.toString()))
                .toList();
        if (findings.stream().anyMatch(Finding::isError)) {
            // On a line of its own, an IDE makes a link of the place.
            throw new AssertionError("Cruller's checks failed\n" + Finding.format(findings), cause);
        }
        if (!findings.isEmpty()) {
            System.err.println(Finding.format(findings));
        }
    }

    private Context context() {
        if (context == null) {
            context = Context.create(settings);
        }
        return context;
    }

    private Program program() {
        if (program == null) {
            List<Source> sources =
                    Arrays.stream(annotation.value()).map(this::source).toList();
            if (sources.isEmpty()) {
                throw new ParameterResolutionException(
                        "a Program or a Kernel needs a source, as in @CrullerTest(\"sum.cl\")");
            }
            program = sources.size() == 1
                    ? context().build(sources.getFirst(), annotation.options())
                    : context()
                            .link(sources.stream()
                                    .map(source -> context().compile(source, annotation.options()))
                                    .toList());
        }
        return program;
    }

    /** An inherited annotation may name a resource beside a superclass. */
    private Source source(String name) {
        for (Class<?> type = testClass; type != null && type != Object.class; type = type.getSuperclass()) {
            if (type.getResource(name) != null) {
                return Source.resource(type, name);
            }
        }
        if (!Files.exists(Path.of(name))) {
            throw new ParameterResolutionException(name + " is neither a resource beside " + testClass.getName()
                    + " nor a file in " + Path.of("").toAbsolutePath());
        }
        return Source.file(Path.of(name));
    }

    private Kernel kernel(Parameter parameter) {
        List<String> names = program().kernelNames();
        if (names.size() == 1 || names.contains(parameter.getName())) {
            return program().kernel(names.size() == 1 ? names.getFirst() : parameter.getName());
        }
        throw new ParameterResolutionException("the program has the kernels " + names + ", and "
                + (parameter.isNamePresent()
                        ? "none is called " + parameter.getName()
                        : "choosing by a parameter's name needs javac's -parameters; or take the Program"));
    }
}
