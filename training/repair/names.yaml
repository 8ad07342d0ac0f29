# Model-written, from general knowledge: names that the 1990 US Census has too few of.
# Each list has tiers, and a tier's number is the rough share of people with each name in it,
# in thousandths. `british` counts in Britain, Ireland and the like; `world` counts everywhere.
british:
  first:
    8: >-
      david john michael paul andrew james peter robert mark richard christopher stephen daniel
      thomas matthew sarah susan margaret william emma
    3.5: >-
      ian steven anthony simon alan martin jonathan adam kevin gary brian stuart graham philip neil
      craig lee nicholas darren benjamin jack joshua luke samuel joseph george oliver harry
      alexander ryan jason colin keith claire laura helen julie karen elizabeth mary patricia linda
      christine jennifer rebecca emily charlotte hannah jessica sophie amy nicola michelle lisa
      rachel victoria catherine alison jane joanne amanda louise deborah samantha jacqueline angela
    1.5: >-
      aaron adrian albert alex arthur barry ben bradley callum cameron carl charles charlie connor
      dean dennis derek dominic douglas duncan dylan edward eric ethan frank frederick gareth gavin
      geoffrey gordon harrison henry jacob jake jamie jeffrey jeremy joe jordan justin kenneth
      kieran kyle leslie lewis liam malcolm marc max mohammed muhammad mohammad nathan nigel norman
      owen patrick phillip raymond roger ronald ross roy russell sam scott sean shaun terence
      timothy tom tony trevor wayne abigail alexandra alice amelia andrea ann anna anne barbara
      bethany beverley brenda carol caroline charlene chloe clare danielle dawn denise diane donna
      doreen dorothy eileen elaine eleanor ella ellie fiona frances gemma georgia gillian grace
      hayley hazel heather holly irene janet janice jean jenny jill joan joanna joyce judith julia
      kate katherine kathleen kathryn katie kelly kerry kim kirsty lauren lesley lily lorraine lucy
      lynn maria marie marion maureen megan melanie melissa natalie natasha olivia pamela paula
      pauline rachael rosemary ruth sally sandra sara sharon sheila shirley stacey stephanie
      suzanne sylvia teresa tina tracey tracy valerie vanessa wendy yvonne zoe
    0.5: >-
      abdul aidan alastair alasdair alistair alfie alfred allan andy angus antony archie arnold
      ashley barrie bernard bill billy bob brandon brendan brett bruce bryan calum chris christian
      ciaran clifford clive conor cyril dale damian damien dan danny darryl dave declan denis
      desmond donald elliot elliott eoin euan ewan fergus finlay francis fraser freddie garry
      geraint gerald gerard giles glen glenn glyn graeme grant gregory guy hamish harold harvey
      howard hugh huw iain isaac ivan jay jim joel jon josh julian karl laurence lawrence leigh leo
      leon leonard lloyd logan louis marcus martyn mason mathew matt maurice melvyn mike mitchell
      mohamed murray neville niall nick noah noel oscar padraig ralph reece reginald rhys ricky
      robin rodney rory rupert seamus sebastian shane sidney stanley steve stewart terry theo tim
      toby tyler victor vincent walter warren zachary abbie adele aimee alexis amber anita annette
      annie aoife ashleigh audrey ava becky bernadette beryl beth bethan betty bridget bronwen
      caitlin cara carla carly carole carolyn carys catriona cerys chelsea cheryl christina ciara
      colette courtney daisy daphne debbie debra deirdre diana edith eilidh elisabeth ellen elsie
      erin esther eve evelyn evie faye felicity ffion florence francesca freya gail georgina
      geraldine glenys gloria gwen harriet helena hilary hollie imogen iris isabel isabella
      isabelle isla isobel jackie jade jasmine jayne jeanette jemma jenna jo jodie josephine joy
      june karina katy kay kayleigh kimberley kirsten leah leanne lindsay lindsey liz lorna lydia
      lynda lyndsey lynne madeleine maisie mandy marian marilyn marjorie martha matilda maxine mia
      millie moira molly monica morag nadia naomi niamh nicole nina norma orla paige penelope
      philippa phoebe phyllis poppy rhiannon rita roisin rosalind rose rosie ruby saoirse scarlett
      shannon shelley sian sinead siobhan sonia sophia stella sue tanya tara theresa toni vera
      veronica vicky vivien vivienne yasmin
  last:
    10: smith jones
    5: williams taylor brown davies
    3: evans wilson thomas johnson roberts robinson thompson wright walker white edwards hughes
    2: >-
      green hall lewis harris clarke patel jackson wood turner martin cooper hill ward morris moore
      clark lee king baker harrison morgan allen james scott phillips watson davis parker price
      bennett young griffiths mitchell kelly cook carter richardson bailey collins bell shaw murphy
      miller cox richards khan marshall anderson simpson ellis adams singh begum wilkinson campbell
      stewart
    0.9: >-
      foster chapman powell webb rogers gray mason ali hunt hussain matthews owen palmer holmes
      mills barnes knight lloyd butler russell barker fisher stevens jenkins murray dixon harvey
      graham pearson ahmed fletcher walsh kaur gibson howard andrews elliott reynolds saunders payne
      fox ford pearce day brooks west lawrence cole atkinson bradley spencer gill dawson ball burton
      obrien watts rose booth perry ryan grant wells armstrong francis rees hayes hart hudson newman
      barrett webster hunter gregory carr lowe page marsh riley dunn woods parsons berry stone reid
      holland hawkins harding porter robertson newton oliver reed kennedy williamson bird gardner
      shah dean lane cooke bates henderson parry burgess bishop walton burns nicholson shepherd ross
      cross long freeman warren nicholls hamilton byrne sutton mcdonald yates hodgson robson curtis
      hopkins oconnor harper coleman watkins moss mccarthy chambers oneill griffin sharp hardy
      wheeler potter osborne johnston gordon doyle wallace george jordan hutchinson rowe burke may
      pritchard gilbert willis higgins read miles stevenson stephenson hammond arnold buckley gibbs
      hewitt barber nelson slater austin whitehead mann frost lambert stephens blake thomson
      macdonald morrison fraser
    0.35: >-
      abbott akhtar alexander allan archer ashton baldwin banks barlow barnett barry bartlett barton
      baxter benson bentley best bevan bibi birch black bolton bond bowen boyle bradshaw brady bray
      brennan briggs brookes bruce bryant bull burrows cameron carroll cartwright chadwick chandler
      charlton clayton clements coates connolly conway craig crawford cunningham dale daly daniels
      davey davidson davison dickinson dobson docherty doherty donnelly douglas duffy duncan dyer
      farrell faulkner ferguson field finch fitzgerald fleming flynn forster fowler french fuller
      gallagher gardiner garner glover goddard goodwin gough gould greenwood hale hancock hanson
      hartley haynes hayward heath henry herbert hicks hobbs holden holloway holt hooper hope horton
      houghton howe howell howells humphreys humphries hurst hyde iqbal islam jarvis jennings john
      kaye kemp kent kerr kirby kirk knowles lamb law leach lees leonard little lord lucas lynch
      lyons mackay mackenzie maclean macleod mahmood malik manning marsden mckenzie mclean metcalfe
      miah middleton mistry moran morley morton myers nash naylor nixon nolan noble norman norris
      north odonnell osullivan owens parkes parkin parkinson paterson patterson peacock perkins
      peters pollard poole pope potts pratt preston pugh quinn rahman randall reeves reilly rhodes
      rice sanders sanderson savage schofield sharpe short simmons sims sinclair skinner smart
      steele stokes storey sullivan summers sutherland swift sykes thornton thorpe todd tomlinson
      townsend tucker turnbull vaughan wade wall walters warner waters watt welch weston whittaker
      wilkins winter woodward wyatt
world:
  first:
    0.08: >-
      aarav abdullah abhishek adebayo aditya agnieszka ahmad ahmed aisha akira alejandro aleksandra
      ali amina amir amit ananya anders andrei anil anjali anton arjun arun asha ayesha bilal bjorn
      chen chidi chinedu deepa deepak diego divya dmitri elena emeka farah fatima femi francois
      giovanni giulia hamza hans haruto hassan hiroshi hussein ibrahim igor imran ines ingrid irina
      jakub javier jin jing kamal karim katarzyna kavita kenji khalid kiran kofi krishna krzysztof
      kwame lakshmi lars layla leila li luca lukas magdalena mahmoud manish marco marek mariam marta
      maryam mateo meera mehmet mei miguel ming minh mustafa nasir neha ngozi nikhil nikolai noor
      olga olu omar pablo pawel pierre piotr pooja pradeep priya rahul raj rajesh ravi reza rohan
      sadia salma samir sana sanjay sergei shreya sofia stefan sunil sunita suresh sven svetlana
      tariq tomasz usman vijay vikram wei xin yan yuki yusuf zainab zara
  last:
    0.08: >-
      abdi abdullah adeyemi agarwal ahmad ahmed akhtar ali andersson aziz banerjee bhatt bianchi
      chan chatterjee chaudhry chen cheung choi chopra choudhury chowdhury costa das desai diallo
      dubois eze fernandes ferrari gupta hansen hassan hossain huang hussain hussein ibrahim iqbal
      ivanov iyer jain jensen johansson joshi kapoor kaur khan kim kowalski krishnan kumar lau li
      lim lin liu malik mehta mensah menon mohamed mohammed muller nair nakamura ng nguyen novak
      nowak okafor okeke okoro omar osei patel pereira petrov pham popescu qureshi rahman rao reddy
      rossi sandhu santos sato schmidt shah sharma sheikh sidhu siddiqui silva singh suzuki tan
      tanaka tran uddin verma wang wong wu xu yang yilmaz zhang zhao zhou
# Names that neither the dictionary nor the rules get right, in the dictionary's notation.
pronunciations:
  aoife: IY F AH
  caoimhe: K IY V AH
  ciara: K IY R AH
  ciaran: K IY R AH N
  eilidh: EY L IY
  eoin: OW AH N
  graeme: G R EY AH M
  huw: HH Y UW
  iain: IY AH N
  niamh: N IY V
  padraig: P AO R IH G
  roisin: R OW SH IY N
  saoirse: S IH R SH AH
  sian: SH AA N
  sinead: SH IH N EY D
  siobhan: SH IH V AO N
  tadhg: T AY G
