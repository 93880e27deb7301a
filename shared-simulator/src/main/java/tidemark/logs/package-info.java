/** TP 10: its records, settings, views and simulated stream. */
@NullMarked
package tidemark.logs;

import org.jspecify.annotations.NullMarked;
