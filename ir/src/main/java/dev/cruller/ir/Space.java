package dev.cruller.ir;

/** An address space. No object lies in {@link #GENERIC}: it marks an access that may reach any of the others. */
public enum Space {
    PRIVATE,
    GLOBAL,
    CONSTANT,
    LOCAL,
    GENERIC
}
