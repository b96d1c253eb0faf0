package dev.cruller.backend.jvm;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Connects the parts of a split method. A variable that several parts touch has a cell, which every assignment writes
 * through to. A part loads it where the value in its own local may be stale or missing: on entry, and after a call
 * that may assign it.
 */
final class SharedLocals {
    private record Span(int first, int end) {}

    private final Map<Routine, Set<Local>> reads = new HashMap<>();

    /** Each part has a number, and those that it calls, at any depth, have the next ones. */
    private final Map<Routine, Span> spans = new HashMap<>();

    /** The numbers of the parts that assign a variable, in rising order. */
    private final Map<Local, IntList> writers = new HashMap<>();

    private int numbered;

    private final Map<Local, SharedStorage.Cell> cells = new HashMap<>();

    private final Local parameter;

    private SharedLocals(Local parameter) {
        this.parameter = parameter;
    }

    /** Takes the parts in the order of {@link MethodSplitter#split}, and changes their bodies. */
    static void connect(List<Routine> parts, Local parameter, SharedStorage storage) {
        if (parts.size() == 1) {
            return;
        }
        SharedLocals shared = new SharedLocals(parameter);
        Map<Local, Routine> firstUser = new HashMap<>();
        for (Routine part : parts) {
            for (Local local : shared.survey(part)) {
                Routine first = firstUser.putIfAbsent(local, part);
                if (first != null && !shared.cells.containsKey(local)) {
                    shared.cells.put(local, storage.allocate(local.type()));
                }
            }
        }
        shared.number(parts.getLast());
        for (Routine part : parts) {
            shared.readsOf(part).retainAll(shared.cells.keySet());
            shared.rewrite(part.body(), new HashSet<>(), shared.readsOf(part));
        }
    }

    private Set<Local> survey(Routine part) {
        Set<Local> read = new LinkedHashSet<>();
        Set<Local> touched = new LinkedHashSet<>();
        Trees.forEach(part.body(), statement -> {
            Trees.forEachRead(statement, read::add);
            if (statement instanceof Stmt.Assign assign) {
                touched.add(assign.target());
            }
        });
        read.removeIf(local -> local.invariant() != null || local == parameter);
        touched.addAll(read);
        reads.put(part, read);
        return touched;
    }

    private void number(Routine part) {
        int first = numbered++;
        List<Routine> called = new ArrayList<>();
        Trees.forEach(part.body(), statement -> {
            if (statement instanceof Stmt.Assign assign && cells.containsKey(assign.target())) {
                writers.computeIfAbsent(assign.target(), _ -> new IntArrayList(1))
                        .add(first);
            } else if (statement instanceof Stmt.Call call && reads.containsKey(call.routine())) {
                called.add(call.routine());
            }
        });
        called.forEach(this::number);
        spans.put(part, new Span(first, numbered));
    }

    private Set<Local> readsOf(Routine part) {
        return reads.getOrDefault(part, Set.of());
    }

    private boolean mayAssign(Routine callee, Local local) {
        Span span = spans.get(callee);
        IntList numbers = writers.get(local);
        if (span == null || numbers == null) {
            return false;
        }
        int found = Collections.binarySearch(numbers, span.first());
        return found >= 0 || (~found < numbers.size() && numbers.getInt(~found) < span.end());
    }

    /** Loads a variable just before it is read, unless it is {@code fresh}: surely equal to its cell. */
    private void rewrite(List<Stmt> statements, Set<Local> fresh, Set<Local> read) {
        List<Stmt> old = new ArrayList<>(statements);
        statements.clear();
        for (Stmt statement : old) {
            Consumer<Local> refresh = local -> {
                if (cells.get(local) instanceof SharedStorage.Cell cell && fresh.add(local)) {
                    statements.add(new Stmt.Assign(local, cell.load()));
                }
            };
            Trees.forEachRead(statement, refresh);
            if (!statement.bodies().isEmpty()) {
                Set<Local> clobbered = clobberedBy(statement, read);
                if (statement instanceof Stmt.Repeat loop && clobbered.isEmpty()) {
                    Trees.forEach(loop.body(), inner -> Trees.forEachRead(inner, refresh));
                }
                fresh.removeAll(clobbered);
                for (List<Stmt> body : statement.bodies()) {
                    rewrite(body, new HashSet<>(fresh), read);
                }
            }
            statements.add(statement);
            if (statement instanceof Stmt.Call call) {
                fresh.removeIf(local -> mayAssign(call.routine(), local));
            } else if (statement instanceof Stmt.Assign assign
                    && cells.get(assign.target()) instanceof SharedStorage.Cell cell) {
                statements.add(cell.store(assign.target()));
                fresh.add(assign.target());
            }
        }
    }

    private Set<Local> clobberedBy(Stmt compound, Set<Local> read) {
        Set<Local> clobbered = new HashSet<>();
        Trees.forEach(List.of(compound), statement -> {
            if (statement instanceof Stmt.Call call) {
                for (Local local : read) {
                    if (mayAssign(call.routine(), local)) {
                        clobbered.add(local);
                    }
                }
            }
        });
        return clobbered;
    }
}
