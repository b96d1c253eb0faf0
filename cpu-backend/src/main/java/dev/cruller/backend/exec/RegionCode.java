package dev.cruller.backend.exec;

/** The base of a kernel's generated class. */
public abstract class RegionCode {
    protected RegionCode() {}

    /** Runs a region for the work-items of the frame. The result means nothing. */
    public abstract int run(int region, Frame frame);
}
