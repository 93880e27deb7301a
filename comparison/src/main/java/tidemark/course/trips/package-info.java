/** The trips job's part of a comparison: its files, its model and its screen. */
@NullMarked
package tidemark.course.trips;

import org.jspecify.annotations.NullMarked;
