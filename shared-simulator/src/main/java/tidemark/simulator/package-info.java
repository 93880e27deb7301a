/** Seeded streams of logs and trips, written one file at a time. */
@NullMarked
package tidemark.simulator;

import org.jspecify.annotations.NullMarked;
