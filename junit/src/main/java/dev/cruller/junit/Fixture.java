package dev.cruller.junit;

import dev.cruller.Context;
import dev.cruller.Inspection;
import dev.cruller.Kernel;
import dev.cruller.OpenClException;
import dev.cruller.Program;
import dev.cruller.Queue;
import dev.cruller.Settings;
import dev.cruller.Source;
import dev.cruller.abi.route.Routing;
import dev.cruller.findings.files.FileNames;
import dev.cruller.findings.report.Sink;
import java.lang.reflect.Parameter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;

/** The inspection of one test or class, with the objects that were made for its parameters. */
@SuppressWarnings("deprecation") // JUnit before 5.13 closes nothing else.
final class Fixture implements AutoCloseable, ExtensionContext.Store.CloseableResource {
    static final Set<Class<?>> TYPES =
            Set.of(Context.class, Queue.class, Program.class, Kernel.class, Inspection.class);

    private final TestOptions options;
    private final ClassUsage usage;
    private final boolean onRealDevice = RealDevice.isOn();
    private final boolean routes;
    private final Settings settings;
    private final Inspection inspection;
    private boolean hasFailed;
    private @Nullable Context context;
    private @Nullable Program program;

    Fixture(@Nullable Fixture outer, TestOptions options, ClassUsage usage) {
        this.options = options;
        this.usage = usage;
        this.settings = onRealDevice ? Settings.defaults() : options.allSettings();
        this.routes = outer == null && !onRealDevice;
        if (routes) {
            Sink.ofProcess().standFor(usage.testClass().getName());
        }
        this.inspection = outer == null ? Inspection.start(settings) : outer.inspection.startNested(settings);
        if (routes) {
            route(usage.testClass().getClassLoader());
        }
    }

    private static void route(ClassLoader tests) {
        if (Fixture.class.getClassLoader().getResource("com/aparapi/Kernel.class") != null) {
            // Aparapi is no module, and so may lie on the class path even if this does not.
            Fixture.class.getModule().addReads(tests.getUnnamedModule());
            AparapiRoute.Installer.install();
        }
        Routing.begin(tests);
    }

    ClassUsage usage() {
        return usage;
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
    @Override
    public synchronized void close() {
        OpenClException unheard = null;
        try (inspection) {
            if (context != null) {
                context.close();
            }
        } catch (OpenClException e) {
            unheard = e;
        } finally {
            if (routes) {
                Routing.end();
            }
        }
        if (onRealDevice || inspection.wasUsed()) {
            usage.noteUse();
        }
        throwErrors(null);
        if (unheard != null && !hasFailed) {
            throw unheard;
        }
    }

    /** Ends a test, or a dynamic one. */
    synchronized void finishTest() {
        close();
        if (hasFailed) {
            return;
        }
        if (onRealDevice && inspection.wasUsed()) {
            Assumptions.abort(RealDevice.NEEDS_CRULLER + ": its work went to Cruller");
        }
        usage.notePass();
    }

    /** Throws the errors that have not been told yet. If there are none, it prints the warnings. */
    private void throwErrors(@Nullable Throwable cause) {
        try {
            inspection.verify();
        } catch (AssertionError errors) {
            usage.noteFailure();
            errors.initCause(cause);
            throw errors;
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
            List<Source> sources = options.sources().stream().map(this::source).toList();
            if (sources.isEmpty()) {
                throw new ParameterResolutionException(
                        "a Program or a Kernel needs a source, as in @CrullerTest(\"sum.cl\")");
            }
            program = sources.size() == 1
                    ? context().build(sources.getFirst(), options.buildOptions())
                    : context()
                            .link(sources.stream()
                                    .map(source -> context().compile(source, options.buildOptions()))
                                    .toList());
        }
        return program;
    }

    /** An inherited annotation may name a resource beside a superclass. */
    private Source source(String name) {
        for (Class<?> type = options.neighbour(); type != null && type != Object.class; type = type.getSuperclass()) {
            if (type.getResource(name) != null) {
                return Source.resource(type, name);
            }
        }
        if (!Files.exists(FileNames.absolute(name))) {
            throw new ParameterResolutionException(name + " is neither a resource beside "
                    + options.neighbour().getName() + " nor a file in "
                    + FileNames.text(FileNames.absolute("")));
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
