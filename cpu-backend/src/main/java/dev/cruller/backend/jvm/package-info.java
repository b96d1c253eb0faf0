/**
 * Structured code in the JVM's own terms, and its way into classes: dead assignments go, long methods are split so
 * that HotSpot will compile them, and the rest is written as bytecode. Nothing here knows about OpenCL.
 */
@NullMarked
package dev.cruller.backend.jvm;

import org.jspecify.annotations.NullMarked;
