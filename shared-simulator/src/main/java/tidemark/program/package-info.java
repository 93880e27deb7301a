/** Runs a user's whole program until it has built its job, and takes its sources and sinks from it. */
@NullMarked
package tidemark.program;

import org.jspecify.annotations.NullMarked;
