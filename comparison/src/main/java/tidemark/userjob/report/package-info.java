/** A job folder in a comparison, and how its run is told. */
@NullMarked
package tidemark.userjob.report;

import org.jspecify.annotations.NullMarked;
