// A railway timetable: case classes, matching, options, tuples and immutable collections.
object Timetable {
  case class Train(from: Int, to: Int, leaves: Int, minutes: Int)

  sealed trait Fare
  case class Flat(cents: Int) extends Fare
  case class Both(first: Fare, second: Fare) extends Fare
  case class Reduced(fare: Fare, percent: Int) extends Fare

  def fare(legs: Int): Fare =
    if (legs == 0) Flat(250) else if (legs % 3 == 0) Reduced(Both(fare(legs - 1), Flat(legs)), 90) else Both(fare(legs - 1), fare(legs - 1))

  def price(f: Fare): Long = f match {
    case Flat(cents) => cents
    case Both(first, second) => price(first) + price(second)
    case Reduced(full, percent) => price(full) * percent / 100
  }

  def earliest(trains: List[Train]): Map[Int, Int] = trains.foldLeft(Map(0 -> 0)) { (reached, t) =>
    val arrives = for (ready <- reached.get(t.from) if ready <= t.leaves) yield t.leaves + t.minutes
    arrives.filter(time => reached.get(t.to).forall(time < _)).fold(reached)(reached.updated(t.to, _))
  }

  def main(args: Array[String]): Unit = {
    var checksum = 0L
    for (day <- 1 to 150) {
      val trains = (1 to 20000).map(i => Train(i % 211, (i * 31 + day) % 211, i * 7 % 1440, 5 + i % 50)).toList.sortBy(_.leaves)
      val busiest = trains.groupBy(_.to).map { case (station, list) => (list.map(_.minutes).sum, station) }.max
      val gaps = trains.zip(trains.tail).collect { case (a, b) if a.from != b.from => b.leaves - a.leaves }.toVector
      checksum = checksum * 31 + earliest(trains).values.sum + busiest._1 + gaps.distinct.size + price(fare(22))
    }
    println(checksum)
  }
}
