package dev.cruller.cli.debug;

import dev.cruller.runtime.debug.DebugSession;
import dev.cruller.runtime.debug.Motion;
import dev.cruller.runtime.debug.Pause;
import dev.cruller.runtime.debug.SourceLine;
import dev.cruller.runtime.debug.value.Datum;
import dev.cruller.runtime.debug.value.DebugException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs commands in gdb's words. */
public final class DebugConsole {
    private static final String PROMPT = "(cruller) ";
    private static final Pattern COMMAND = Pattern.compile("([a-z-]+)(/\\w*)?\\s*(.*)");
    private static final Pattern BREAKPOINT = Pattern.compile("(.*?)\\s*(?:\\bif\\b\\s*(.*))?");
    private static final Pattern LINE = Pattern.compile("(?:(.+):)?(\\d{1,9})");
    private static final int LISTED = 10;

    private final DebugSession session;
    private final PrintWriter out;
    private final Map<Integer, String> triggers = new TreeMap<>();
    private int level;
    private boolean hasQuit;

    /** The first line that a bare {@code list} shows; null to show those around the current line. */
    private @Nullable SourceLine unlisted;

    public DebugConsole(DebugSession session, PrintWriter out) {
        this.session = session;
        this.out = out;
    }

    /**
     * Runs commands until their end or {@code quit}. One that is refused gets a message, and the rest go on.
     *
     * @param isTerminal if not, each command is echoed, and an empty line does not repeat the last
     */
    public void run(BufferedReader in, boolean isTerminal, PrintWriter err) throws IOException {
        out.println("Kernel " + session.kernel().function() + " is ready to start. 'help' lists the commands.");
        if (session.caveat() instanceof String caveat) {
            out.println(caveat);
        }
        String repeated = "";
        while (!hasQuit && !out.checkError()) {
            if (isTerminal) {
                out.append(PROMPT).flush();
            }
            String read = in.readLine();
            if (read == null) {
                return;
            }
            String line = read.replace("\uFEFF", "").strip();
            line = line.isEmpty() && isTerminal ? repeated : line;
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            if (!isTerminal) {
                out.println(PROMPT + line);
            }
            session.forgetInterrupt();
            try {
                repeated = execute(line, level).repeats() ? line : "";
            } catch (DebugException e) {
                out.flush();
                err.println("cruller: " + e.getMessage());
            }
        }
    }

    /** Runs one command in a frame, and says which it was. */
    ConsoleCommand execute(String line, int frame) {
        level = frame;
        Matcher words = COMMAND.matcher(line);
        ConsoleCommand command = ConsoleCommand.named(words.matches() ? words.group(1) : line);
        String format = Objects.requireNonNullElse(words.group(2), "");
        String rest = words.group(3);
        if (!format.isEmpty()
                && !format.equals(
                        command == ConsoleCommand.PRINT ? "/x" : command == ConsoleCommand.EXPLAIN ? "/all" : "")) {
            throw new DebugException("there are only print/x and explain/all");
        }
        switch (command) {
            case BREAK -> addBreakpoint(rest);
            case WATCH -> addTrigger(session.watch(rest, level), "Watchpoint", ": " + rest);
            case DELETE -> delete(rest);
            case ITEM -> item(rest);
            case CONTINUE, REVERSE_CONTINUE -> move(Motion.CONTINUE, command == ConsoleCommand.REVERSE_CONTINUE, rest);
            case NEXT, REVERSE_NEXT -> move(Motion.NEXT, command == ConsoleCommand.REVERSE_NEXT, rest);
            case STEP, REVERSE_STEP -> move(Motion.STEP, command == ConsoleCommand.REVERSE_STEP, rest);
            case FINISH, REVERSE_FINISH -> move(Motion.FINISH, command == ConsoleCommand.REVERSE_FINISH, rest);
            case RUN -> {
                session.rewind();
                move(Motion.CONTINUE, false, "");
            }
            case PRINT ->
                out.println(rest + " = " + session.evaluate(rest, level).text(!format.isEmpty()));
            case GROUP -> GroupTable.print(out, rest, session.acrossGroup(rest, level));
            case EXPLAIN -> out.println(session.explain(rest, level, format.isEmpty() ? DebugSession.SCREEN : 0));
            case INFO -> info(rest);
            case BACKTRACE -> IntStream.range(0, frames().size()).forEach(i -> out.println(frame(i)));
            case FRAME -> select(number(rest, level));
            case UP -> select(level + number(rest, 1));
            case DOWN -> select(level - number(rest, 1));
            case LIST -> list(rest);
            case HELP -> out.print(ConsoleCommand.help());
            case QUIT -> hasQuit = true;
        }
        return command;
    }

    private static int number(String text, int otherwise) {
        if (!text.matches("\\d{0,9}")) {
            throw new DebugException("'" + text + "' is no number");
        }
        return text.isEmpty() ? otherwise : Integer.parseInt(text);
    }

    private void addBreakpoint(String text) {
        Matcher parts = BREAKPOINT.matcher(text);
        if (!parts.matches() || "".equals(parts.group(2))) {
            throw new DebugException("a condition is missing after 'if'");
        }
        String condition = Objects.requireNonNullElse(parts.group(2), "");
        Matcher line = LINE.matcher(parts.group(1));
        SourceLine place = line.matches()
                ? session.lineAt(
                        Objects.requireNonNullElse(line.group(1), here().file().name()),
                        Integer.parseInt(line.group(2)))
                : parts.group(1).isEmpty() ? frames().get(level) : session.firstLineOf(parts.group(1));
        addTrigger(
                session.breakAt(place, condition),
                "Breakpoint",
                " at " + place + (condition.isEmpty() ? "" : " if " + condition));
    }

    private void addTrigger(int number, String kind, String detail) {
        triggers.put(number, kind + " " + number + detail);
        out.println(triggers.get(number));
    }

    private void delete(String numbers) {
        for (int number : numbers.isEmpty()
                ? List.copyOf(triggers.keySet())
                : Stream.of(numbers.split("\\s+")).map(word -> number(word, 0)).toList()) {
            session.delete(number);
            triggers.remove(number);
        }
    }

    private void item(String ids) {
        if (ids.isEmpty()) {
            out.println(
                    session.item() instanceof DebugSession.Ids item
                            ? "Work-item " + item.global() + " has the local id " + item.local() + " in work-group "
                                    + item.group() + "."
                            : "No work-item is running.");
        } else if (!ids.equals("any") && !ids.matches("\\(?\\d{1,18}([,\\s]+\\d{1,18})*\\)?")) {
            throw new DebugException("'item' takes a global id, as in item 5 2, or 'any'");
        }
        Pause pause = ids.isEmpty()
                ? null
                : session.follow(Pattern.compile("\\d+")
                        .matcher(ids)
                        .results()
                        .map(id -> Long.valueOf(id.group()))
                        .toList());
        out.println(
                session.followed() instanceof String id
                        ? "Following work-item " + id + "."
                        : "Breakpoints stop any work-item.");
        if (pause != null) {
            show(pause);
        }
    }

    private void move(Motion motion, boolean backward, String count) {
        int times = number(count, 1);
        Pause pause = session.move(motion, backward);
        Pause.Reason expected = motion == Motion.CONTINUE ? Pause.Reason.BREAKPOINT : Pause.Reason.STEP;
        for (int left = times; left > 1 && pause.reason() == expected; left--) {
            pause = session.move(motion, backward);
        }
        show(pause);
    }

    private void show(Pause pause) {
        level = 0;
        unlisted = null;
        if (pause.reason() == Pause.Reason.WATCHPOINT) {
            out.println("Watchpoint " + pause.number() + ": " + pause.text());
        } else if (!pause.text().isEmpty()) {
            out.println(pause.text());
        }
        if (!(session.item() instanceof DebugSession.Ids item)) {
            return;
        }
        String lead = pause.reason() == Pause.Reason.BREAKPOINT
                ? "Breakpoint " + pause.number() + ", work-item "
                : "Work-item ";
        if (session.backtrace().isEmpty()) {
            out.println(lead + item.global() + " has ended.");
        } else {
            out.println(lead + item.global() + " in " + here().function() + " at " + here());
            printLines(here(), 1);
        }
    }

    private void info(String topic) {
        if (topic.equals("locals") || topic.equals("args")) {
            for (Datum datum : topic.equals("locals") ? session.locals(level) : session.arguments()) {
                out.println(datum.name() + " = " + datum.text());
            }
        } else if (!topic.isEmpty() && ("breakpoints".startsWith(topic) || "watchpoints".startsWith(topic))) {
            out.println(triggers.isEmpty() ? "No breakpoints or watchpoints." : String.join("\n", triggers.values()));
        } else {
            throw new DebugException("'info' takes locals, args or breakpoints");
        }
    }

    private List<SourceLine> frames() {
        List<SourceLine> frames = session.backtrace();
        if (frames.isEmpty()) {
            throw new DebugException("no work-item is running");
        }
        return frames;
    }

    private SourceLine here() {
        return session.backtrace().isEmpty() ? session.kernel() : frames().get(level);
    }

    private String frame(int number) {
        SourceLine line = frames().get(number);
        return "#" + number + "  " + line.function() + " at " + line;
    }

    private void select(int number) {
        if (number < 0 || number >= frames().size()) {
            throw new DebugException("there is no frame " + number);
        }
        level = number;
        unlisted = null;
        out.println(frame(number));
        printLines(here(), 1);
    }

    private void list(String where) {
        SourceLine first = unlisted;
        if (first == null || !where.isEmpty()) {
            Matcher line = LINE.matcher(where);
            SourceLine middle = where.isEmpty()
                    ? here()
                    : !line.matches()
                            ? session.firstLineOf(where)
                            : (line.group(1) == null ? here() : session.lineIn(line.group(1)))
                                    .at(Integer.parseInt(line.group(2)));
            first = middle.at(Math.max(1, middle.number() - LISTED / 2));
        }
        int length = first.file().lines().size();
        if (first.number() > length) {
            throw new DebugException(
                    length == 0
                            ? "the source of " + first.function() + " is not at hand"
                            : first.file().name() + " has only " + length + " lines");
        }
        printLines(first, LISTED);
        unlisted = first.at(first.number() + LISTED);
    }

    private void printLines(SourceLine first, int count) {
        List<String> lines = first.file().lines();
        for (int number = first.number();
                number > 0 && number < first.number() + count && number <= lines.size();
                number++) {
            out.println(String.format(Locale.ROOT, "%-5d %s", number, lines.get(number - 1))
                    .stripTrailing());
        }
    }
}
