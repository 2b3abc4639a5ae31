import { range } from 'es-toolkit';

const CODE = `
total = sum(item.price * item.count for item in basket)
if not os.path.exists(cache_dir):
for index, row in enumerate(reader, start=1):
raise ValueError("width must be positive, got %d" % width)
self.retries = kwargs.pop('retries', 3)
with open(log_path, 'a', encoding='utf-8') as handle:
return [name.strip() for name in line.split(',') if name]
def merge_ranges(ranges, gap=0):
except (KeyError, IndexError) as error:
weights = np.zeros((n_rows, n_cols), dtype=float)
while queue and depth < max_depth:
logger.warning('skipping %s: %s', path, reason)
from collections import defaultdict, deque
class TideTable(BaseTable):
assert len(left) == len(right), 'lengths differ'
response = session.get(url, params=query, timeout=10)
counts[word] = counts.get(word, 0) + 1
elif isinstance(value, (list, tuple)):
yield chunk[offset:offset + size]
parser.add_argument('--dry-run', action='store_true')
frame = frame.dropna(subset=['station', 'rainfall'])
super().__init__(parent, title=title)
match = re.match(r'^(\\d+)-(\\w+)$', label)
low, high = bounds[0], bounds[-1]
cursor.execute('SELECT id FROM orders WHERE paid = ?', (False,))
return json.dumps(payload, indent=2, sort_keys=True)
self._lock.release()
best = min(candidates, key=lambda c: c.cost)
if args.verbose and not args.quiet:
elapsed = time.monotonic() - started
node.children.append(Node(token, parent=node))
ax.set_xlabel('Depth (m)')
del self._pending[request_id]
async def close_all(self, timeout=None):
scale = 1.0 / math.sqrt(variance + eps)
headers = {'Accept': 'text/csv', **extra_headers}
shutil.copyfile(src, os.path.join(dest, basename))
print(f"{done}/{len(jobs)} finished")
mask = (values > lower) & (values <= upper)
config.setdefault('plugins', []).extend(found)
`;

const SENTENCES = `
Our ceramic planters come in three sizes and ship with a matching saucer.
The under-twelves lost their away match after two late goals.
Rinse the lentils until the water runs clear.
Tenants must give one month's notice in writing before moving out.
A worn timing belt can destroy an engine without any warning.
She taught the cello for thirty years before opening her own workshop.
The ferry runs twice a day in winter, weather permitting.
Most adults need a booster dose every ten years.
I finally repainted the hallway and I could not be happier with the colour.
Interest is calculated daily and paid at the end of each quarter.
The second season follows the crew to an abandoned mining colony.
Hedgehogs can travel more than a mile in a single night.
Applicants should hold a clean driving licence and be willing to work weekends.
The chapel was rebuilt in brick after a fire destroyed the wooden one.
Hold the reset button for ten seconds until the light turns amber.
This moisturiser absorbs quickly and leaves no greasy film.
Our accountants have served small businesses in the region for two decades.
The bride wore her grandmother's veil and carried white peonies.
Prune the canes back to the ground once they have fruited.
Each player starts with seven cards and draws one more every turn.
The hotel is a short walk from the old harbour and has a rooftop pool.
Copper prices fell for a third week as stockpiles grew.
He said the choir would rehearse in the school gym until the roof was mended.
Always warm up your shoulders before lifting anything overhead.
The survey found that commuters value punctuality above comfort.
A blocked gutter is the most common cause of damp in an upstairs wall.
My sister swears by cold brew, but I have never liked the taste.
Students who miss the exam may sit it again in August.
The lens is sharp in the centre but soft toward the corners.
Volunteers collected ninety bags of litter from the riverbank.
This pattern uses a simple rib stitch and suits a confident beginner.
The comet will be visible low in the east just before dawn.
We clean carpets, rugs and upholstery with pet-safe products.
The court adjourned the hearing until a translator could be found.
Puppies should meet as many people as possible in their first months.
The novel loses its way in the middle, though the ending is superb.
Solar panels still produce some power on an overcast day.
Parking is free for the first hour with a validated ticket.
The dentist recommended a night guard to stop the grinding.
Snow tyres are compulsory on the pass from November to April.
`;

/** These names are reserved for examples, so no address leads to anyone's site. */
const HOSTS = [
  'https://www.example.com',
  'http://blog.example.org',
  'https://shop.example.net',
  'https://news.example.com',
  'http://www.forum.example.org',
];
const PATHS = [
  '/about-us/',
  '/2019/04/spring-newsletter.html',
  '/products/oak-side-table?colour=natural',
  '/index.php?topic=4821.0',
  '/category/travel/page/3/',
  '/files/annual_report_2016.pdf',
  '/watch?v=k7Qm2xPdA9s',
  '/help/returns-and-refunds',
  '/events/harvest-fair#tickets',
  '/tag/slow-cooker/',
];

const linesOf = (text: string): string[] => text.trim().split('\n');

/** Small pools, written for this project, for when the user gives none. */
export const BUILT_IN_POOLS = {
  code: linesOf(CODE),
  emoji: range(0x1f300, 0x1f700)
    .map((codePoint) => String.fromCodePoint(codePoint))
    .filter(
      (symbol) => /\p{Emoji_Presentation}/u.test(symbol) && !/\p{Emoji_Component}/u.test(symbol),
    ),
  randomsent: linesOf(SENTENCES),
  url: HOSTS.flatMap((host) => PATHS.map((path) => host + path)),
};
