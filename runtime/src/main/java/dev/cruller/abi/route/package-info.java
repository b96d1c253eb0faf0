/**
 * Lets the tests of one JVM differ in their device. While {@link dev.cruller.abi.route.Routing} is on, a binding's
 * calls go to Cruller if they come from an inspection, and to the system's OpenCL otherwise.
 */
@NullMarked
package dev.cruller.abi.route;

import org.jspecify.annotations.NullMarked;
