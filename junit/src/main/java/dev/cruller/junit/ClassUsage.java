package dev.cruller.junit;

import dev.cruller.abi.route.Routing;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails a class whose annotated tests passed although none of them used Cruller, and so nothing was checked. */
@SuppressWarnings("deprecation") // JUnit before 5.13 closes nothing else.
final class ClassUsage implements AutoCloseable, ExtensionContext.Store.CloseableResource {
    private final Class<?> testClass;
    private volatile boolean used;
    private volatile boolean passed;
    private volatile boolean failed;

    ClassUsage(Class<?> testClass) {
        this.testClass = testClass;
    }

    Class<?> testClass() {
        return testClass;
    }

    void noteUse() {
        used = true;
    }

    void notePass() {
        passed = true;
    }

    void noteFailure() {
        failed = true;
    }

    @Override
    public void close() {
        if (passed && !failed && !used) {
            String advice = Routing.obstacle() instanceof String obstacle
                    ? "JOCL, Aparapi and JavaCPP need the ICD here, because " + obstacle
                            + ": run the build under `cruller exec`."
                    : "Cruller gets the calls that its Java API, LWJGL, JOCL, Aparapi and JavaCPP make in this JVM. Other"
                            + " bindings and child processes need the ICD: run the build under `cruller exec`.";
            throw new AssertionError("No @CrullerTest of " + testClass.getName()
                    + " made a context or enqueued a command on Cruller, so nothing was checked. " + advice
                    + " If these tests do no OpenCL work, remove the annotation.");
        }
    }
}
