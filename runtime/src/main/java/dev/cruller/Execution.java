package dev.cruller;

/**
 * Which code ran a launch. One launch may use both kinds.
 *
 * @param scalarItems how many work-items ran on scalar code
 * @param vectorItems how many work-items ran on vector code
 * @param reason why some or all ran on scalar code, in words; empty if none did
 */
public record Execution(long scalarItems, long vectorItems, String reason) {
    @Override
    public String toString() {
        return vectorItems + " work-items on vector code, " + scalarItems + " on scalar code"
                + (reason.isEmpty() ? "" : ": " + reason);
    }
}
