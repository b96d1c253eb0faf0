package dev.cruller.conformance.random;

import dev.cruller.BuildException;
import dev.cruller.Code;
import dev.cruller.Context;
import dev.cruller.Finding;
import dev.cruller.OpenClException;
import dev.cruller.Program;
import dev.cruller.Settings;
import dev.cruller.Source;
import dev.cruller.backend.dispatch.VectorSupport;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Runs jobs on Cruller, in this JVM. The JVM's options decide the form of the code. */
final class CrullerRuns {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private CrullerRuns() {}

    static void main(String[] arguments) throws IOException, ClassNotFoundException {
        ChildJvm.serve(job -> {
            ChildJvm.built();
            run(job, ChildJvm::answer);
        });
    }

    /** Gives an answer for each sample, in order. */
    static void run(Job job, Consumer<Answer> answers) {
        Way way = job.way();
        System.setProperty(VectorSupport.BITS_PROPERTY, Integer.toString(way.width().bits));
        try (Context context = Context.create(settings(way))) {
            context.onFault(_ -> {});
            context.onFinding(_ -> {});
            Program program = build(context, job);
            for (Sample sample : job.samples()) {
                answers.accept(answer(context, program, sample, way));
            }
        } catch (BuildException e) {
            job.samples().forEach(_ -> answers.accept(Answer.failure("not built: " + e.getMessage())));
        } finally {
            System.clearProperty(VectorSupport.BITS_PROPERTY);
        }
    }

    static Settings settings(Way way) {
        Settings plain = Settings.defaults()
                .code(way.width() == Way.Width.SCALAR ? Code.SCALAR : Code.VECTOR)
                .threads(1)
                .cache(0)
                .timeLimit(PATIENCE);
        return switch (way.checks()) {
            case UNCHECKED -> plain;
            case CHECKED -> plain.checkAll();
            case CHECKED_SHUFFLED -> plain.checkAll().schedule(1);
        };
    }

    private static Program build(Context context, Job job) {
        String source = Sample.program(job.samples());
        return switch (job.way().input()) {
            case SOURCE -> context.build(source, Sample.OPTIONS);
            case SOURCE_UNOPTIMISED -> context.build(source, Sample.OPTIONS, "-cl-opt-disable");
            case SOURCE_RELOADED ->
                context.load(context.build(source, Sample.OPTIONS).binary());
            case SPIRV_O0, SPIRV_O2 -> context.build(Source.spirv("random.spv", job.module()), Sample.ROUNDING);
        };
    }

    private static Answer answer(Context context, Program program, Sample sample, Way way) {
        int earlier = context.findings().size();
        try (Launcher launcher = new Launcher(context, program, sample)) {
            Answer answer = launcher.run();
            if (way.heat() == Way.Heat.HOT && answer.reach() == Answer.Reach.VECTOR) {
                answer = HotLaunches.run(launcher, sample, answer);
            }
            List<Finding> found = context.findings().stream().skip(earlier).toList();
            return found.isEmpty() ? answer : Answer.failure("found: " + Finding.format(found));
        } catch (OpenClException e) {
            return Answer.failure("failed: " + e.getMessage());
        }
    }
}
