/** Device profiles: what the device says that it is, the limits that it keeps to, and the file that holds them. */
@NullMarked
package dev.cruller.runtime.profile;

import org.jspecify.annotations.NullMarked;
