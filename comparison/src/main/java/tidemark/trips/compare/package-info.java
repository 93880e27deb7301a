/** The trips job's part of a comparison: its files, its model and its screen. */
@NullMarked
package tidemark.trips.compare;

import org.jspecify.annotations.NullMarked;
