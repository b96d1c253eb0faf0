package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** A context with all checks on, whose findings are not printed. */
@Timeout(120)
abstract class CheckedFixture {
    final Context context = quiet(Settings.defaults().checkAll());

    @AfterEach
    void close() {
        context.close();
    }

    static Context quiet(Settings settings) {
        Context context = Context.create(settings);
        context.onFinding(_ -> {});
        return context;
    }

    final Kernel kernel(String source) {
        return context.build(source, "-cl-std=CL3.0").kernel("k");
    }

    final void assertClean() {
        assertEquals(List.of(), context.findings());
    }

    final Finding only(Check check) {
        assertEquals(
                List.of(check), context.findings().stream().map(Finding::check).toList(), context.findings()::toString);
        return context.findings().getFirst();
    }
}
