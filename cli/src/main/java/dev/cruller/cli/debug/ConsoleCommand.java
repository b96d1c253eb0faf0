package dev.cruller.cli.debug;

import dev.cruller.runtime.debug.value.DebugException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands of the console. Each answers to its name, to its short form, and to any start of its name that is its alone. */
enum ConsoleCommand {
    BREAK("b", "[FILE:]LINE|FUNCTION [if CONDITION]", "Stop there."),
    WATCH("", "EXPRESSION", "Stop when its value changes."),
    DELETE("d", "[NUMBER...]", "Delete breakpoints and watchpoints, or all."),
    ITEM("", "[X [Y [Z]]|any]", "Follow one work-item, by its global id."),
    RUN("r", "", "Run from the start."),
    CONTINUE("c", "[COUNT]", "Run until something stops the launch."),
    NEXT("n", "[COUNT]", "Run to the next line, over calls."),
    STEP("s", "[COUNT]", "Run to the next line, into calls."),
    FINISH("fin", "", "Run until the function returns."),
    REVERSE_CONTINUE("rc", "[COUNT]", "Go back to the last stop."),
    REVERSE_NEXT("rn", "[COUNT]", "Go back a line, over calls."),
    REVERSE_STEP("rs", "[COUNT]", "Go back a line, into calls."),
    REVERSE_FINISH("", "", "Go back to the call of the function."),
    PRINT("p", "[/x] EXPRESSION[@COUNT]", "Show a value, or several elements."),
    GROUP("", "EXPRESSION", "Show it in every work-item of the group."),
    EXPLAIN("", "[/all] EXPRESSION", "Say where its value comes from."),
    INFO("i", "locals|args|breakpoints", "List them."),
    BACKTRACE("bt", "", "List the calls that led here."),
    FRAME("f", "[NUMBER]", "Look at one of those calls."),
    UP("", "[COUNT]", "Look at the caller."),
    DOWN("", "[COUNT]", "Look at the callee."),
    LIST("l", "[[FILE:]LINE|FUNCTION]", "Show the source."),
    HELP("h", "", "Show this list."),
    QUIT("q", "", "End the session.");

    private final String shortForm;
    private final String arguments;
    private final String purpose;

    ConsoleCommand(String shortForm, String arguments, String purpose) {
        this.shortForm = shortForm;
        this.arguments = arguments;
        this.purpose = purpose;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether an empty line at a terminal runs it again. */
    boolean repeats() {
        return switch (this) {
            case CONTINUE, NEXT, STEP, FINISH, REVERSE_CONTINUE, REVERSE_NEXT, REVERSE_STEP, REVERSE_FINISH, UP, DOWN ->
                true;
            default -> false;
        };
    }

    static ConsoleCommand named(String word) {
        List<ConsoleCommand> found = Stream.of(values())
                .filter(command -> command.shortForm.equals(word))
                .toList();
        if (found.isEmpty()) {
            found = Stream.of(values())
                    .filter(command -> command.word().startsWith(word))
                    .toList();
        }
        if (found.size() != 1) {
            throw new DebugException(
                    found.isEmpty()
                            ? "there is no command '" + word + "'; 'help' lists them"
                            : "'" + word + "' could be "
                                    + found.stream().map(ConsoleCommand::word).collect(Collectors.joining(" or ")));
        }
        return found.getFirst();
    }

    static String help() {
        return Stream.of(values())
                .map(command -> String.format(
                        "%-3s %-42s %s%n",
                        command.shortForm,
                        command.word() + (command.arguments.startsWith("[/") ? "" : " ") + command.arguments,
                        command.purpose))
                .collect(Collectors.joining());
    }
}
