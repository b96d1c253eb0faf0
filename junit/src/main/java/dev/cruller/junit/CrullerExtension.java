package dev.cruller.junit;

import dev.cruller.Inspection;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** Gives each class and each test a {@link Fixture}, and runs all their methods inside it. */
final class CrullerExtension
        implements ExecutionCondition,
                BeforeAllCallback,
                AfterAllCallback,
                BeforeEachCallback,
                AfterEachCallback,
                ParameterResolver,
                InvocationInterceptor,
                TestExecutionExceptionHandler,
                LifecycleMethodExecutionExceptionHandler {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(CrullerExtension.class);

    /** So that what a constructor makes belongs to its test. */
    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return RealDevice.evaluate(context);
    }

    @Override
    public void beforeAll(ExtensionContext context) throws ClassNotFoundException {
        // What static initialisers make belongs to the class, and not to whichever test comes first.
        Class<?> type = context.getRequiredTestClass();
        fixture(context).inspection().call(() -> Class.forName(type.getName(), true, type.getClassLoader()));
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        fixture(context);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        take(context).ifPresent(Fixture::finishTest);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        take(context).ifPresent(Fixture::close);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return Fixture.TYPES.contains(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Fixture fixture = fixture(context);
        return fixture.inspection().call(() -> fixture.valueFor(parameter.getParameter()));
    }

    @Override
    public <T> T interceptTestClassConstructor(
            Invocation<T> invocation, ReflectiveInvocationContext<Constructor<T>> call, ExtensionContext context)
            throws Throwable {
        return inside(context, invocation);
    }

    @Override
    public void interceptBeforeAllMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        inside(context, invocation);
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        inside(context, invocation);
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        inside(context, invocation);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        inside(context, invocation);
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        inside(context, invocation);
    }

    @Override
    public void interceptAfterAllMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        inside(context, invocation);
    }

    @Override
    public <T> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context)
            throws Throwable {
        return inside(context, invocation);
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw fixture(context).failed(failure);
    }

    @Override
    public void handleBeforeAllMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw fixture(context).failed(failure);
    }

    @Override
    public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw fixture(context).failed(failure);
    }

    @Override
    public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw fixture(context).failed(failure);
    }

    @Override
    public void handleAfterAllMethodExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
        throw fixture(context).failed(failure);
    }

    /** A dynamic test has no callbacks of its own. */
    @Override
    public void interceptDynamicTest(
            Invocation<Void> invocation, DynamicTestInvocationContext call, ExtensionContext context) throws Throwable {
        try (AutoCloseable _ = () -> take(context).ifPresent(Fixture::finishTest)) {
            try {
                inside(context, invocation);
            } catch (Throwable failure) {
                throw fixture(context).failed(failure);
            }
        }
    }

    private static <T> T inside(ExtensionContext context, Invocation<T> invocation) throws Throwable {
        Inspection inspection = fixture(context).inspection();
        // When tests take turns, whatever any thread does is this one's doing.
        if (!context.getConfigurationParameter("junit.jupiter.execution.parallel.enabled", Boolean::parseBoolean)
                .orElse(false)) {
            inspection.includeAllThreads();
        }
        T result = inspection.call(invocation::proceed);
        // Here a @Timeout still counts, so it also stops a kernel that the method did not wait for.
        inspection.await();
        return result;
    }

    private static Fixture fixture(ExtensionContext context) {
        return context.getStore(NAMESPACE)
                .getOrComputeIfAbsent(context.getUniqueId(), _ -> open(context), Fixture.class);
    }

    private static Fixture open(ExtensionContext context) {
        Fixture outer = null;
        for (ExtensionContext at = context; outer == null && at.getParent().isPresent(); ) {
            at = at.getParent().orElseThrow();
            outer = context.getStore(NAMESPACE).get(at.getUniqueId(), Fixture.class);
        }
        ClassUsage usage = outer == null ? usageOfClass(context) : outer.usage();
        return new Fixture(outer, TestOptions.of(context), usage);
    }

    /** JUnit closes it with the class, even if only some methods have the annotation. */
    private static ClassUsage usageOfClass(ExtensionContext context) {
        ExtensionContext at = context;
        while (!(at.getElement().orElse(null) instanceof Class<?>)) {
            at = at.getParent().orElseThrow();
        }
        Class<?> type = at.getRequiredTestClass();
        return at.getStore(NAMESPACE).getOrComputeIfAbsent(type, _ -> new ClassUsage(type), ClassUsage.class);
    }

    private static Optional<Fixture> take(ExtensionContext context) {
        return Optional.ofNullable(context.getStore(NAMESPACE).remove(context.getUniqueId(), Fixture.class));
    }
}
