package dev.cruller.findings.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Which run a process belongs to, when nothing but a report's name joins it to the others.
 *
 * <p>A run is the outermost process that was started with the report's variable, such as {@code CRULLER_SARIF=x ctest}.
 * If only this process has it, or a property named the report, the run is the program that started this one, such as
 * Maven or a script. A shell that a person types into is never a run.
 *
 * @param id the same in all processes of the run
 * @param isOpenEnded whether its program may outlast what a user calls a run, as an IDE does
 */
record RunIdentity(String id, boolean isOpenEnded) {
    /**
     * What matters of a process.
     *
     * @param words its program and arguments
     * @param hasVariable whether it was started with the variable that this process has
     */
    record Ancestor(String id, List<String> words, boolean hasVariable) {
        private boolean is(String program) {
            return !words.isEmpty() && words.getFirst().matches("(.*/)?(" + program + ")");
        }

        /** Whether it is a copy of its parent, as {@code fork} or Python's {@code multiprocessing} makes one. */
        private boolean isWorkerOf(Ancestor parent) {
            // The arguments of a long command line are unknown, which would make two JVMs look alike.
            return (words.equals(parent.words) && !is("java"))
                    || words.stream().anyMatch(word -> word.startsWith("from multiprocessing."));
        }

        private boolean isShell() {
            return is("(a|ba|c|da|fi|k|mk|tc|z)?sh");
        }

        private boolean runsOneCommandLine() {
            return isShell() && words.stream().skip(1).anyMatch(word -> word.matches("-[a-z]*c[a-z]*"));
        }

        private boolean isInteractive() {
            return isShell() && !runsOneCommandLine() && !runsAScript();
        }

        private boolean runsAScript() {
            return words.stream().skip(1).anyMatch(word -> !word.startsWith("-"))
                    && words.stream().noneMatch(word -> word.matches("-i|--rcfile|--init-file"));
        }
    }

    /** @param leads whether this process is a whole run unless the variable came from further out */
    static RunIdentity ofProcess(String variable, boolean leads) {
        if (System.getenv(Gathering.VARIABLE) instanceof String folder && !folder.isEmpty() && !leads) {
            return new RunIdentity(folder, false);
        }
        String entry = variable + "=" + System.getenv(variable);
        List<Ancestor> chain = new ArrayList<>();
        for (Optional<ProcessHandle> next = Optional.of(ProcessHandle.current());
                next.isPresent();
                next = next.get().parent()) {
            chain.add(new Ancestor(idOf(next.get()), wordsOf(next.get()), wasStartedWith(next.get(), entry)));
        }
        return of(chain, leads);
    }

    /** @param chain a process and then its ancestors */
    static RunIdentity of(List<Ancestor> chain, boolean leads) {
        int limit = 1;
        while (limit < chain.size() && !chain.get(limit).isInteractive()) {
            limit++;
        }
        int outermost = 0;
        while (outermost + 1 < limit
                && (chain.get(outermost + 1).hasVariable()
                        || chain.get(outermost).isWorkerOf(chain.get(outermost + 1)))) {
            outermost++;
        }
        if (leads || (outermost > 0 && !isGoBetween(chain, outermost, limit))) {
            return new RunIdentity(chain.get(outermost).id(), false);
        }
        int starter = isGoBetween(chain, outermost + 1, limit) ? outermost + 2 : outermost + 1;
        return starter < limit
                ? new RunIdentity(chain.get(starter).id(), true)
                : new RunIdentity(chain.getFirst().id(), false);
    }

    /** Whether a process is one of the shells through which Surefire or Make starts each command. */
    private static boolean isGoBetween(List<Ancestor> chain, int at, int limit) {
        return at + 1 < limit
                && chain.get(at).runsOneCommandLine()
                && chain.get(at + 1).is("java|g?make|ninja");
    }

    /** A number alone is used again by later processes. */
    static String idOf(ProcessHandle process) {
        return process.pid() + "_"
                + process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }

    static boolean isAlive(String id) {
        return ProcessHandle.of(Long.parseLong(id.substring(0, id.indexOf('_'))))
                .filter(process -> idOf(process).equals(id))
                .isPresent();
    }

    /** The command line of this process. The JDK leaves out all arguments of a long one, so Linux is asked first. */
    static String command() {
        try {
            return new String(Files.readAllBytes(Path.of("/proc/self/cmdline")), UTF_8);
        } catch (IOException _) {
            return String.join(" ", wordsOf(ProcessHandle.current()));
        }
    }

    private static List<String> wordsOf(ProcessHandle process) {
        ProcessHandle.Info info = process.info();
        List<String> words = new ArrayList<>(List.of(info.arguments().orElse(new String[0])));
        words.addFirst(info.command().orElse(""));
        return words;
    }

    /** Only Linux shows another process's environment. Elsewhere a run is always the program that started this one. */
    private static boolean wasStartedWith(ProcessHandle process, String entry) {
        try {
            byte[] environment = Files.readAllBytes(Path.of("/proc/" + process.pid() + "/environ"));
            return ("\0" + new String(environment, UTF_8)).contains("\0" + entry + "\0");
        } catch (IOException _) {
            return false;
        }
    }
}
