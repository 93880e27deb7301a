/** A job folder in a comparison, and how its run is told. */
@NullMarked
package tidemark.report.rows;

import org.jspecify.annotations.NullMarked;
