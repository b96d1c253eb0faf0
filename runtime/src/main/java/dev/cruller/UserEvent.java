package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.api.Events;
import dev.cruller.runtime.scheduling.ClEvent;

/** An event that Java code ends. One that is still open when its context closes fails. */
public final class UserEvent extends Event {
    private static final int FAILURE = Cl.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;

    private final Owned<ClEvent> open;

    private UserEvent(Context context, ClEvent event) {
        super(event);
        open = context.own(new Owned<>(context, "user event", Owned.Stage.USER_EVENTS, event, () -> {
            if (event.status() > Cl.CL_COMPLETE) {
                Events.setUserStatus(event, FAILURE);
            }
            event.release();
        }));
    }

    static UserEvent create(Context context) {
        return new UserEvent(context, Calls.get(() -> Events.createUser(context.unwrap())));
    }

    /** Lets the commands that wait for it run. */
    public void complete() {
        end(Cl.CL_COMPLETE);
    }

    /** Makes the commands that wait for it fail. */
    public void fail() {
        end(FAILURE);
    }

    private void end(int status) {
        Calls.run(() -> Events.setUserStatus(unwrap(), status));
        open.close();
    }
}
