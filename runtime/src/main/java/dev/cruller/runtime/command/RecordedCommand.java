package dev.cruller.runtime.command;

import dev.cruller.runtime.objects.BoundArgument;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.site.CallSite;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One command of a command buffer.
 *
 * @param number its place, from one
 * @param waits the numbers of the commands that it follows, by sync points, barriers or its queue's order
 * @param site where it was recorded; unknown unless a check is on
 */
public record RecordedCommand(int number, List<Integer> waits, CallSite site, Work work) {
    /** What it does. */
    public sealed interface Work {
        /** The objects that live for as long as it is in its command buffer. */
        List<? extends ClObject> uses();
    }

    /** A copy, a fill or a barrier, with the SVM allocations that must still be there when it is enqueued. */
    public record Fixed(Command command, List<MemorySegment> shared) implements Work {
        @Override
        public List<? extends ClObject> uses() {
            return command.uses();
        }
    }

    /** A launch. Its command is null if the request lacks arguments, or must be checked each time that it is enqueued. */
    public record Dispatch(LaunchRequest request, @Nullable Command command) implements Work {
        @Override
        public List<ClObject> uses() {
            List<ClObject> uses = new ArrayList<>(List.of(request.kernel()));
            for (BoundArgument argument : request.arguments()) {
                if (argument != null && argument.memory() != null) {
                    uses.add(argument.memory());
                }
            }
            return uses;
        }
    }
}
