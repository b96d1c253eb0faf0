package dev.cruller.runtime.scheduling;

import static dev.cruller.runtime.Cl.CL_INVALID_MUTABLE_COMMAND_KHR;

import dev.cruller.runtime.command.LaunchRequest;
import dev.cruller.runtime.command.RecordedCommand;
import dev.cruller.runtime.objects.ContextObject;
import dev.cruller.runtime.objects.Info;

/** The host's name for a launch in a command buffer, with what the host may change of it. */
public final class ClMutableCommand extends ContextObject {
    private final ClCommandBuffer buffer;
    private final int syncPoint;
    private final Terms terms;

    /**
     * What was settled when the launch was recorded.
     *
     * @param fields the {@code cl_mutable_dispatch_fields_khr} that may be updated
     * @param mostGroups the work-groups that the host has asserted it will never exceed
     */
    public record Terms(Info properties, long fields, long mostGroups) {}

    public ClMutableCommand(ClCommandBuffer buffer, int syncPoint, Terms terms) {
        super(buffer.context());
        this.buffer = buffer;
        this.syncPoint = syncPoint;
        this.terms = terms;
    }

    @Override
    public int invalidCode() {
        return CL_INVALID_MUTABLE_COMMAND_KHR;
    }

    @Override
    public String noun() {
        return "mutable command";
    }

    public ClCommandBuffer buffer() {
        return buffer;
    }

    public int syncPoint() {
        return syncPoint;
    }

    public int number() {
        return buffer.numberOf(syncPoint);
    }

    public Terms terms() {
        return terms;
    }

    /** The launch as it now stands. */
    public LaunchRequest request() {
        return ((RecordedCommand.Dispatch) buffer.command(number()).work()).request();
    }
}
