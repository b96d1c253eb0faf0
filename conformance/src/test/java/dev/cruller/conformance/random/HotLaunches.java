package dev.cruller.conformance.random;

import dev.cruller.Context;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.management.JMException;
import javax.management.ObjectName;

/** Repeats a kernel's launches until HotSpot's list of compiled methods shows that C2 has its vector code. */
final class HotLaunches {
    private static final int ROUNDS_PER_LOOK = 40;

    /** By then, a method that runs once in a round has passed its threshold. */
    private static final int MOST_LOOKS = 8;

    private HotLaunches() {}

    /** Compiling sooner, and in the foreground, saves rounds. Narrower vectors get the processor that they are for. */
    static List<String> options(Way way) {
        List<String> options = new ArrayList<>(List.of(
                // The thresholds would rise while the compilers are busy.
                "-XX:Tier3LoadFeedback=1000",
                "-XX:Tier4LoadFeedback=1000",
                "-XX:Tier3DelayOn=1000",
                // A short method that C2 has inlined would not be on the list.
                "-XX:CompileCommand=dontinline,cruller/vector/*.*",
                "-XX:CompileCommand=BackgroundCompilation,cruller/vector/*.*,false",
                "-XX:CompileCommand=CompileThresholdScaling,cruller/vector/*.*,"
                        + (way.form() == Way.Form.DIRECT ? 0.002 : 0.02)));
        if (way.width().bits < 512 && System.getProperty("os.arch").equals("amd64")) {
            options.addAll(List.of("-XX:UseAVX=2", "-XX:MaxVectorSize=" + way.width().bits / Byte.SIZE));
        }
        return options;
    }

    /** Every round must give the first one's answer. */
    static Answer run(Launcher launcher, Sample sample, Answer first) {
        Answer.Reach reach = first.reach();
        for (int round = 1; round <= ROUNDS_PER_LOOK * MOST_LOOKS && reach != Answer.Reach.C2; round++) {
            if (round == 3 * ROUNDS_PER_LOOK) {
                // Code that was specialised for the first launch alone stays on the list until it is unloaded.
                System.gc();
            }
            if (round % ROUNDS_PER_LOOK == 0) {
                reach = reach(sample);
            }
            if (!launcher.run().equals(first)) {
                return Answer.failure("the result changed in round " + round);
            }
        }
        // Other data takes paths that C2 has left out, so that vectors move from its registers to the interpreter.
        launcher.setInput(Buffers.OTHER_INPUT);
        return launcher.run().text().equals(onScalarCode(sample))
                ? new Answer(reach, first.text())
                : Answer.failure("on other data, the result is not that of scalar code");
    }

    private static String onScalarCode(Sample sample) {
        try (Context context = Context.create(CrullerRuns.settings(Way.PLAIN));
                Launcher launcher =
                        new Launcher(context, context.build(Sample.program(List.of(sample)), Sample.OPTIONS), sample)) {
            launcher.setInput(Buffers.OTHER_INPUT);
            return launcher.run().text();
        }
    }

    /** A line of the list has a number, the tier, a state that is 0 while the code is in use, and the method. */
    private static Answer.Reach reach(Sample sample) {
        Set<String> optimised = new HashSet<>();
        Set<String> all = new HashSet<>();
        String owner = "cruller.vector." + sample.name();
        codeList()
                .lines()
                .filter(line -> line.contains(owner + ".") || line.contains(owner + "$"))
                .map(line -> line.split(" ", -1))
                .filter(words -> !words[3].contains(".run(") && !words[3].contains(".<init>("))
                .forEach(words -> {
                    all.add(words[3]);
                    if (words[1].equals("4") && words[2].equals("0")) {
                        optimised.add(words[3]);
                    }
                });
        return optimised.isEmpty()
                ? Answer.Reach.VECTOR
                : optimised.equals(all) ? Answer.Reach.C2 : Answer.Reach.PARTLY_C2;
    }

    private static String codeList() {
        try {
            ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
            return (String) ManagementFactory.getPlatformMBeanServer().invoke(commands, "compilerCodelist", null, null);
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }
}
