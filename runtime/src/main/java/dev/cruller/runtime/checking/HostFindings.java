package dev.cruller.runtime.checking;

import dev.cruller.backend.launch.ValueOrigin;
import dev.cruller.findings.Check;
import dev.cruller.findings.Finding;
import dev.cruller.findings.Place;
import dev.cruller.runtime.site.CallSite;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Findings that were made under a lock. They wait here, since reporting one may run the host's own code. */
final class HostFindings {
    private final Reporter reporter;
    private final Deque<Runnable> waiting = new ConcurrentLinkedDeque<>();

    /** Another call that belongs to the story. */
    record Remark(CallSite site, String text, boolean isPartner) {
        Remark(CallSite site, String text) {
            this(site, text, false);
        }
    }

    HostFindings(Reporter reporter) {
        this.reporter = reporter;
    }

    /** A finding at the call that enqueued a command. */
    void add(Check check, TrackedCommand command, String object, String description, Remark... remarks) {
        add(check, command.scope, command.site, command.kernel(), object, description, remarks);
    }

    void add(
            Check check,
            @Nullable Scope scope,
            CallSite site,
            String kernel,
            String object,
            String description,
            Remark... remarks) {
        waiting.add(() -> {
            List<Finding.Note> notes = Stream.of(remarks)
                    .map(remark -> new Finding.Note(reporter.place(remark.site()), remark.text(), remark.isPartner()))
                    .toList();
            reporter.report(Finding.ofHost(check, kernel, reporter.place(site), object, description, notes), scope);
        });
    }

    void add(Function<Reporter, Finding> finding, @Nullable Scope scope) {
        waiting.add(() -> reporter.report(finding.apply(reporter), scope));
    }

    /** A warning at the call that enqueued a command, about a value that a kernel made. */
    void warn(TrackedCommand command, String description, ValueOrigin origin) {
        Place source = Objects.requireNonNull(origin.place());
        List<Finding.Note> notes = List.of(new Finding.Note(source, origin.text()));
        waiting.add(() -> reporter.report(
                new Finding(
                        origin.check(),
                        false,
                        "",
                        reporter.place(command.site),
                        List.of(),
                        "",
                        description,
                        notes,
                        source.identity(),
                        1),
                command.scope));
    }

    void report() {
        while (waiting.poll() instanceof Runnable report) {
            report.run();
        }
    }
}
