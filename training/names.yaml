# Model-written lists of well-known names, with | between them.
organization: >-
  apple|microsoft|amazon|google|meta|netflix|tesla|intel|nvidia|oracle|ibm|cisco|dell|adobe|salesforce|qualcomm|samsung|sony|
  siemens|philips|nokia|ericsson|huawei|lenovo|panasonic|toshiba|hitachi|general electric|honeywell|caterpillar|john deere|boeing|
  airbus|lockheed martin|raytheon|rolls royce|ford|general motors|toyota|honda|volkswagen|bmw|nissan|hyundai|volvo|renault|fiat|
  walmart|target|costco|kroger|home depot|best buy|macy's|nordstrom|walgreens|cvs|ikea|tesco|sainsbury's|asda|aldi|lidl|john lewis|
  marks and spencer|boots|argos|ebay|etsy|alibaba|shopify|wayfair|dollar general|starbucks|mcdonald's|burger king|pepsico|coca cola|
  nestle|unilever|procter and gamble|kraft heinz|general mills|kellogg|danone|colgate|nike|adidas|johnson and johnson|pfizer|merck|
  novartis|roche|bayer|sanofi|astrazeneca|glaxosmithkline|eli lilly|abbott|amgen|gilead|medtronic|stryker|moderna|aetna|cigna|humana|
  blue cross|kaiser permanente|united healthcare|bupa|aviva|axa|allianz|zurich insurance|prudential|metlife|geico|state farm|allstate|
  progressive|liberty mutual|direct line|legal and general|goldman sachs|morgan stanley|jp morgan|j p morgan|bank of america|citi|
  citigroup|wells fargo|chase|capital one|barclays|hsbc|lloyds|natwest|santander|nationwide|halifax|monzo|deutsche bank|credit suisse|
  ubs|bnp paribas|societe generale|nomura|mizuho|macquarie|rbc|td securities|jefferies|cowen|stifel|oppenheimer|raymond james|
  william blair|piper sandler|keybanc|truist|wedbush|needham|canaccord|berenberg|evercore|cantor fitzgerald|blackrock|vanguard|fidelity|
  charles schwab|berkshire hathaway|moody's|fitch|s and p|bloomberg|reuters|nasdaq|the new york stock exchange|visa|mastercard|paypal|
  deloitte|kpmg|ernst and young|accenture|mckinsey|exxon|chevron|shell|bp|total|halliburton|schlumberger|duke energy|con edison|
  dominion|national grid|british gas|octopus energy|edf|thames water|enbridge|rio tinto|dupont|dow chemical|basf|verizon|at and t|
  t mobile|comcast|vodafone|bt|sky|virgin media|o2|spectrum|disney|warner brothers|the bbc|cnn|spotify|uber|lyft|airbnb|expedia|fedex|
  ups|dhl|royal mail|the postal service|maersk|union pacific|amtrak|delta|united airlines|american airlines|british airways|ryanair|
  marriott|hilton|hertz|the fda|the sec|the irs|the epa|the fcc|the ftc|the cdc|the fbi|nasa|nato|the nhs|hmrc|the dvla|ofcom|opec|
  the federal reserve|the fed|the treasury|congress|the senate|parliament|the supreme court|the pentagon|the navy|the air force|
  the army|the coast guard|the department of defense|the department of energy|the department of justice|the ministry of health|
  the home office|the european commission|the european central bank|the bank of england|the world bank|the united nations|
  the world health organization|the red cross|the public utilities commission|medicare|medicaid|harvard|stanford university|mit|
  the mayo clinic|oxfam|citizens advice|the financial ombudsman
location: >-
  the us|the u s|the u.s|the united states|the uk|america|canada|mexico|brazil|argentina|chile|peru|england|scotland|wales|ireland|
  france|germany|spain|portugal|italy|greece|the netherlands|belgium|poland|sweden|russia|turkey|israel|egypt|saudi arabia|nigeria|
  south africa|india|pakistan|china|japan|korea|taiwan|singapore|australia|europe|asia|africa|latin america|the middle east|
  the midwest|the northeast|the southeast|the southwest|the pacific northwest|the east coast|the west coast|new england|the gulf of mexico|
  the midlands|california|texas|florida|new york|new jersey|pennsylvania|ohio|illinois|michigan|georgia|virginia|north carolina|
  tennessee|missouri|alabama|mississippi|louisiana|oklahoma|colorado|arizona|nevada|oregon|washington|minnesota|london|manchester|
  birmingham|leeds|glasgow|edinburgh|cardiff|bristol|liverpool|belfast|dublin|paris|berlin|madrid|rome|amsterdam|toronto|vancouver|
  chicago|boston|houston|dallas|atlanta|miami|denver|seattle|san francisco|los angeles|phoenix|philadelphia|detroit|st louis|tokyo|
  shanghai|beijing|hong kong|mumbai|dubai|sydney
