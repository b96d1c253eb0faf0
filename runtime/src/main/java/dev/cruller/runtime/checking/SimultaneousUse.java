package dev.cruller.runtime.checking;

import static dev.cruller.runtime.Cl.CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR;

import dev.cruller.findings.Check;
import dev.cruller.runtime.checking.CommandGraph.Node;
import dev.cruller.runtime.scheduling.BufferPart;
import dev.cruller.runtime.scheduling.ClCommandBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds a command buffer that is enqueued while an earlier run of it may be going on, though it was not made for that.
 * The lock of {@link CommandChecks} guards it.
 */
final class SimultaneousUse {
    private final HostFindings findings;
    private final Map<ClCommandBuffer, Node> lastEnds = new HashMap<>();

    /** The end of the run before each start that is yet to come. */
    private final Map<Node, Node> earlierEnds = new HashMap<>();

    SimultaneousUse(HostFindings findings) {
        this.findings = findings;
    }

    void enqueued(Node node) {
        BufferPart part = node.command.event.part();
        if (part instanceof BufferPart.Start start && lastEnds.get(start.buffer()) instanceof Node end) {
            earlierEnds.put(node, end);
        } else if (part instanceof BufferPart.End end && !end.buffer().has(CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR)) {
            lastEnds.put(end.buffer(), node);
        }
    }

    /** Only when a start has ended is it known what the host had seen before it let it go. */
    void ending(Node start) {
        if (earlierEnds.remove(start) instanceof Node end && end.seenAt > start.hostTime && !start.follows(end)) {
            findings.add(
                    Check.ORDER,
                    start.command,
                    "command buffer",
                    "a command buffer is enqueued again, and no event orders that after its last run; wait for that run, or"
                            + " make the buffer with CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR",
                    new HostFindings.Remark(end.command.site, "its last run was enqueued here", true));
        }
    }

    /** Whether two commands of different runs are unordered only because of what this reports. */
    static boolean explains(TrackedCommand command, TrackedCommand other) {
        return command.step() instanceof BufferPart.Step step
                && other.step() instanceof BufferPart.Step earlier
                && step.buffer().equals(earlier.buffer())
                && !step.buffer().has(CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR);
    }

    void forget(ClCommandBuffer buffer) {
        lastEnds.remove(buffer);
    }
}
