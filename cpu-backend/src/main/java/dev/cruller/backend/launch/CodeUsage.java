package dev.cruller.backend.launch;

/**
 * Which code ran a launch.
 *
 * @param reason why some or all work-items ran on scalar code, in words; empty if none did
 */
public record CodeUsage(long scalarItems, long vectorItems, String reason) {}
