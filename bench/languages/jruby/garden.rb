# A garden's harvest: blocks, hashes, symbols, small objects and strings.
Plot = Struct.new(:crop, :row, :yield_kg)

class Weight
  attr_reader :grams

  def initialize(grams)
    @grams = grams
  end

  def +(other)
    Weight.new(grams + other.grams)
  end
end

def shoots(n)
  n < 2 ? n : shoots(n - 1) + shoots(n - 2)
end

CROPS = %i[bean pea leek kale beet].freeze
checksum = 0
20.times do |season|
  plots = (1..20_000).map { |i| Plot.new(CROPS[i % 5], i % 97, (i * 37 + season) % 50 / 4.0) }
  total = plots.inject(Weight.new(0)) { |sum, plot| sum + Weight.new((plot.yield_kg * 1000).to_i) }
  labels = Hash.new(0)
  plots.each { |plot| labels["#{plot.crop}-#{plot.row}"] += 1 }
  best = plots.select { |plot| plot.row.even? }.group_by(&:crop).map { |_, list| list.max_by(&:yield_kg).row }
  words = labels.keys.sort.join(' ').gsub(/e+a/, &:upcase).split.map(&:length)
  checksum = (checksum * 31 + total.grams + best.sum + words.sum + shoots(27)) % 1_000_000_007
end
puts checksum
