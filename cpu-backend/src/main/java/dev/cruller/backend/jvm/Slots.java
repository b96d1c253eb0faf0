package dev.cruller.backend.jvm;

import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;

/** Gives the variables of a method their slots, sharing them where it can: C2's time grows with their number. */
final class Slots {
    /** The positions, in the order of the text, at which a variable must keep its value. */
    private static final class Life {
        final Local local;
        final int start;
        int end;

        Life(Local local, int start) {
            this.local = local;
            this.start = start;
        }
    }

    /** A loop being walked, and the variables from before it, which live until it ends. */
    private record OpenLoop(int start, List<Life> outer) {}

    private final Map<Local, Life> lives = new LinkedHashMap<>();
    private final List<OpenLoop> loops = new ArrayList<>();
    private int position;

    private Slots() {}

    static Map<Local, Integer> assign(Local parameter, List<Stmt> body) {
        Slots slots = new Slots();
        slots.walk(body);
        slots.lives.remove(parameter);
        Map<Local, Integer> result = new HashMap<>(Map.of(parameter, 0));
        Map<ClassDesc, Queue<Life>> byEnd = new HashMap<>();
        int next = 1;
        for (Life life : slots.lives.values()) {
            Queue<Life> taken = byEnd.computeIfAbsent(
                    life.local.type(), _ -> new PriorityQueue<>((a, b) -> Integer.compare(a.end, b.end)));
            if (!taken.isEmpty() && taken.element().end < life.start) {
                result.put(life.local, Objects.requireNonNull(result.get(taken.remove().local)));
            } else {
                result.put(life.local, next);
                next += TypeKind.from(life.local.type()).slotSize();
            }
            taken.add(life);
        }
        return result;
    }

    private void walk(List<Stmt> statements) {
        for (Stmt statement : statements) {
            position++;
            Trees.forEachRead(statement, this::touch);
            position++;
            if (statement instanceof Stmt.Assign assign) {
                touch(assign.target());
            } else if (statement instanceof Stmt.Repeat repeat) {
                loops.add(new OpenLoop(position, new ArrayList<>()));
                walk(repeat.body());
                for (Life life : loops.removeLast().outer()) {
                    life.end = position;
                }
            } else {
                statement.bodies().forEach(this::walk);
            }
        }
    }

    private void touch(Local local) {
        Life life = lives.computeIfAbsent(local, _ -> new Life(local, position));
        life.end = position;
        for (OpenLoop loop : loops) {
            if (life.start < loop.start()) {
                loop.outer().add(life);
                return;
            }
        }
    }
}
