/** TP 9: its records, views and simulated stream. */
@NullMarked
package tidemark.trips;

import org.jspecify.annotations.NullMarked;
